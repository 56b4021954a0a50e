"""Whether the walker is alive. A health check has 5 seconds, so this imports little."""

import time

from sqlalchemy.orm import Session

from crosscheck.times import iso_time
from crosscheck_bot import state
from crosscheck_bot.state import Key
from crosscheck_bot.walk.queue import STALL_SECONDS


def why_unhealthy(session: Session) -> str | None:
    heartbeat = state.moment(session, Key.HEARTBEAT)
    if heartbeat is None:
        return "The walker has never run on this database."
    if time.time() - heartbeat > STALL_SECONDS:
        return f"The walker has made no progress since {iso_time(heartbeat)}."
    return None
