"""Debian's Firefox, which can look up no host."""

import json
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from support.browser import PATIENCE_MS, WIDE, program
from support.servers import free_port


@contextmanager
def firefox(profile: Path) -> Iterator[Marionette]:
    """Through Mozilla's own driver: Playwright needs a patched Firefox, or a newer one than Debian's."""
    port = free_port()
    preferences = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    )
    command = [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            driver = Marionette(port=port)
            driver.start_session(timeout=PATIENCE_MS / 1000)
            driver.timeout.implicit = PATIENCE_MS / 1000
            driver.set_window_rect(**WIDE["viewport"])
            yield driver
            driver.delete_session()
        finally:
            os.killpg(process.pid, signal.SIGKILL)
