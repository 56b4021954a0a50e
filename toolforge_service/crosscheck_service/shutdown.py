"""The time that is left after SIGTERM."""

import math
import time


class Shutdown:
    """When every answer is due, once the service has been told to stop."""

    deadline = math.inf

    def begin(self, seconds: float) -> None:
        """Takes no lock, since a signal handler calls it."""
        self.deadline = min(self.deadline, time.monotonic() + seconds)
