"""What an operator chooses for the service, beyond the checker's settings."""

from dataclasses import dataclass, field

from crosscheck_service.limits import DEFAULT_CACHE_SECONDS, DEFAULT_QUEUE
from crosscheck_service.review.login import Client


@dataclass(frozen=True, kw_only=True)
class Options:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int | None = None
    queue: int = DEFAULT_QUEUE
    cache_seconds: int = DEFAULT_CACHE_SECONDS
    db: str | None = field(default=None, repr=False)  # may hold a password
    login: Client | None = None
