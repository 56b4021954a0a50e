"""gunicorn's threaded worker, with four things for which gunicorn 27 has no setting or hook.

Its hooks miss SIGTERM, its `timeout` watches the worker and not a client, its own error pages cannot be
changed, and it closes connections on the thread that accepts them.
"""

import json
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from types import FrameType
from typing import Any

from gunicorn.http import errors as parsing  # type: ignore[import-untyped]
from gunicorn.workers.gthread import ThreadWorker  # type: ignore[import-untyped]

from crosscheck_service import headers
from crosscheck_service.errors import explain, http_error
from crosscheck_service.limits import CONNECTION_SECONDS, DRAIN_SECONDS
from crosscheck_service.metrics import REQUESTS

LINGER_SECONDS = 2
_STATUSES = {parsing.LimitRequestLine: 414, parsing.LimitRequestHeaders: 431}


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._handled_since: dict[Any, float] = {}

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.app.shutdown.begin(DRAIN_SECONDS)
        super().handle_exit(sig, frame)

    def handle(self, conn: Any) -> Any:
        self._handled_since[conn] = time.monotonic()
        try:
            kept = super().handle(conn)
        finally:
            del self._handled_since[conn]
        if not kept:
            _linger(conn.sock)
        return kept

    def notify(self) -> None:
        """Also drops stalled clients, each of which gunicorn would let keep a thread for ever."""
        super().notify()
        for conn, since in self._handled_since.copy().items():
            if time.monotonic() - since > CONNECTION_SECONDS:
                with suppress(OSError):
                    conn.sock.shutdown(socket.SHUT_RDWR)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """gunicorn's own answer is HTML without CORS, and it logs the visitor's address and URL."""
        if isinstance(exc, parsing.ParseException):
            failure = http_error(_STATUSES.get(type(exc), 400))
        else:
            failure = explain(exc)
        REQUESTS.labels("unknown", failure.status).inc()
        body = json.dumps(failure.body) + "\n"
        own = {"Content-Type": "application/json", "Content-Length": len(body), "Connection": "close"}
        lines = [f"HTTP/1.1 {failure.status} {HTTPStatus(failure.status).phrase}"]
        lines += [f"{name}: {value}" for name, value in {**own, **headers.COMMON}.items()]
        with suppress(OSError):
            client.sendall("\r\n".join([*lines, "", body]).encode())


def _linger(client: socket.socket) -> None:
    """Lets the client finish sending and hang up, since a reset could cost it the answer.

    gunicorn does this too, but on the thread that accepts connections, where a client that never
    hangs up would hold up everyone. Once the socket is shut, that step returns at once.
    """
    deadline = time.monotonic() + LINGER_SECONDS
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        client.settimeout(LINGER_SECONDS)
        while client.recv(2**16) and time.monotonic() < deadline:
            pass
    with suppress(OSError):
        client.shutdown(socket.SHUT_RDWR)
