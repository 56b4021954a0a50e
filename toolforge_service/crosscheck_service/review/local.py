"""The review page alone, for one person on their own machine."""

import socket

from flask import Flask, redirect, url_for
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from crosscheck.errors import SettingsError
from crosscheck_service.review.access import LoopbackAccess
from crosscheck_service.review.routes import ReviewPage, add_review_page, failure_page
from crosscheck_service.review.store import Store
from crosscheck_service.shutdown import Shutdown

HOST = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def create_local_app(store: Store) -> Flask:
    app = Flask("crosscheck_service")
    add_review_page(app, ReviewPage(store, LoopbackAccess(), Shutdown()))
    app.add_url_rule("/", "home", lambda: redirect(url_for("review.page")))
    app.register_error_handler(Exception, failure_page)
    return app


def local_server(store: Store, port: int) -> BaseWSGIServer:
    """Listens already, on loopback and nowhere else."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise SettingsError(f"Cannot listen on port {port}: {reason}. Choose another --port.") from None
    with listener:
        app = create_local_app(store)
        return make_server(
            HOST, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
