"""Running the application under gunicorn."""

import os
import shutil
import socket
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from flask import Flask
from gunicorn.app.base import BaseApplication  # type: ignore[import-untyped]
from gunicorn.arbiter import Arbiter  # type: ignore[import-untyped]
from gunicorn.errors import HaltServer  # type: ignore[import-untyped]

from crosscheck.errors import CrosscheckError, SettingsError
from crosscheck.inference.cpus import usable_cpus, usable_memory
from crosscheck.settings import Settings
from crosscheck_service.limits import (
    BYTES_A_WORKER,
    CORES_A_WORKER,
    KILL_SECONDS,
    MAX_BODY_BYTES,
    MAX_DEFAULT_WORKERS,
    MAX_REQUEST_LINE,
)
from crosscheck_service.options import Options
from crosscheck_service.shutdown import Shutdown

# More threads than the 250 requests that Toolforge's proxy lets through at once, so /healthz never
# waits for one. They start on demand. Both numbers together stay under 1,024 open files.
HTTP_THREADS = 320
CONNECTIONS = 480
KEEPALIVE_SECONDS = 20
# A worker is silent while it loads the models, which may be on NFS. Toolforge waits as long.
LOADING_SECONDS = 120


def serve(settings: Settings, options: Options) -> None:
    """Returns only in order to fail; gunicorn ends the process when it is told to stop."""
    workers = options.workers or default_workers(settings)
    options = replace(options, workers=workers)
    settings = replace(settings, threads=settings.threads or max(1, usable_cpus() // workers))
    listener = _listen(options)
    scratch, master = Path(tempfile.mkdtemp(prefix="crosscheck-service-")), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(scratch)
    # What a killed worker leaves behind then goes when the service does.
    tempfile.tempdir = str(scratch)
    server = _Server(settings, options, listener, scratch / "failure")
    try:
        server.run()
    except (SystemExit, HaltServer) as ending:
        if os.getpid() == master and getattr(ending, "code", True):
            raise CrosscheckError(server.failure()) from None
        raise
    finally:
        if os.getpid() == master:  # a forked worker leaves through here too
            shutil.rmtree(scratch, ignore_errors=True)


def default_workers(settings: Settings) -> int:
    """Each worker would be another client of a wiki, and --threads is a share of the cores already."""
    if settings.wiki or settings.threads:
        return 1
    return max(
        1, min(usable_cpus() // CORES_A_WORKER, usable_memory() // BYTES_A_WORKER, MAX_DEFAULT_WORKERS)
    )


def _listen(options: Options) -> socket.socket:
    host = options.host.strip("[]")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, options.port), family=family)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SettingsError(
            f"Cannot listen on {host}, port {options.port}: {reason}. Choose another --host or --port."
        ) from error


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: Options, listener: socket.socket, failure: Path) -> None:
        self._settings, self._options, self._failure = settings, options, failure
        host, port = listener.getsockname()[:2]
        self._url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self._bind = f"fd://{listener.detach()}"
        self.shutdown = Shutdown()
        super().__init__()

    def load_config(self) -> None:
        configuration = {
            "bind": self._bind,
            "workers": self._options.workers,
            "worker_class": "crosscheck_service.worker.Worker",
            "threads": HTTP_THREADS,
            "worker_connections": CONNECTIONS,
            "keepalive": KEEPALIVE_SECONDS,
            "timeout": LOADING_SECONDS,
            "graceful_timeout": KILL_SECONDS,
            "limit_request_line": MAX_REQUEST_LINE,
            "forwarded_allow_ips": "",  # no header may move the routes or change the scheme
            "control_socket_disable": True,
            "loglevel": "warning",
            "post_worker_init": self._announce,
            "pre_request": _close_after_large_body,
            "worker_int": lambda _worker: self.shutdown.begin(0),
            "child_exit": _forget_worker,
        }
        for name, value in configuration.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in each worker after the fork, which onnxruntime's and Tantivy's threads would not survive."""
        from crosscheck.assembly import build_checker
        from crosscheck_service.app import create_app
        from crosscheck_service.backend import Backend

        try:
            checker = build_checker(self._settings)
            backend = Backend(checker, self._settings, self._options, self.shutdown)
            return create_app(backend, self._options.login)
        except (CrosscheckError, OSError) as error:
            self._failure.write_text(str(error), encoding="utf-8")
            sys.exit(Arbiter.WORKER_BOOT_ERROR)

    def failure(self) -> str:
        if self._failure.exists():
            return self._failure.read_text(encoding="utf-8")
        return "The service stopped, for the reason logged above."

    def _announce(self, worker: Any) -> None:
        click.echo(f"Serving {self._url} (worker {worker.pid})", err=True)


def _close_after_large_body(_worker: Any, request: Any) -> None:
    """The body will not be read, so the client must not count on this connection."""
    length = dict(request.headers).get("CONTENT-LENGTH", "0")
    if length.isdigit() and int(length) > MAX_BODY_BYTES:
        request.force_close()


def _forget_worker(_arbiter: Any, worker: Any) -> None:
    """Its requests still count, but its queue is gone."""
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
