"""Celery on Redis, for work on other machines."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from crosscheck.errors import CrosscheckError, SettingsError

SOCKET_SECONDS = 10


class BrokerUnavailableError(CrosscheckError):
    code = "broker_unavailable"
    retryable = True


def check_broker(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_redis = parts.scheme in ("redis", "rediss") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_redis = False
    if not is_redis:
        raise SettingsError("The broker must be Redis. Set --broker to a URL like redis://HOST:6379/0.")
    if not (find_spec("celery") and find_spec("redis")):
        raise SettingsError("A broker needs Celery. Run: pip install 'wiki-crosscheck[celery]'")


def celery_app(url: str, prefix: str, queue: str) -> Any:
    """For a `url` that has passed `check_broker`. Every key in Redis begins with `prefix`."""
    from celery import Celery  # type: ignore[import-untyped]

    app = Celery("crosscheck", broker=url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_default_queue=queue,
        task_ignore_result=True,
        task_publish_retry=False,  # an outage is the sender's to handle
        broker_transport_options={
            "global_keyprefix": prefix,
            "socket_timeout": SOCKET_SECONDS,
            "socket_connect_timeout": SOCKET_SECONDS,
            "socket_keepalive": True,
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return app


def start_worker(app: Any, **options: Any) -> None:
    """Until SIGTERM or Ctrl-C."""
    app.Worker(
        quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True, **options
    ).start()


def unavailable(error: Exception) -> BrokerUnavailableError:
    return BrokerUnavailableError(f"Redis is unavailable ({str(error)[:200].rstrip('.')}). Check --broker.")
