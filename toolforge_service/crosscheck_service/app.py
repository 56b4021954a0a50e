"""The Flask application: the routes, and what all their responses share."""

import time
from urllib.parse import urlsplit

from flask import Response, g, jsonify, render_template, request
from werkzeug.exceptions import MethodNotAllowed

from crosscheck_service import check_routes, findings, headers, metrics, wikicheck_routes
from crosscheck_service.api import Api
from crosscheck_service.backend import Backend, backend
from crosscheck_service.errors import ServiceError, explain
from crosscheck_service.limits import ANSWER_SECONDS, MAX_SENTENCES, RETRY_OUTAGE_SECONDS
from crosscheck_service.review.access import Access
from crosscheck_service.review.login import Client, LoginAccess
from crosscheck_service.review.routes import ReviewPage, add_review_page
from crosscheck_service.review.routes import routes as review_routes
from crosscheck_service.review.store import Store

# The page waits this long for the wiki's examples. After that its script fetches them.
EXAMPLES_SECONDS = 2


def create_app(shared: Backend, login: Client | None = None) -> Api:
    app = Api()
    app.extensions["crosscheck"] = shared
    for module in (check_routes, findings, wikicheck_routes):
        app.register_api(module.routes)
    add_review_page(app, _review_page(app, shared, login))
    app.add_url_rule("/", view_func=_page)
    app.add_url_rule("/examples", view_func=_examples)
    app.add_url_rule("/healthz", view_func=_health)
    app.add_url_rule("/metrics", view_func=_metrics)
    app.before_request(_begin)
    app.after_request(_finish)
    app.register_error_handler(Exception, _failure)
    return app


def _review_page(app: Api, shared: Backend, login: Client | None) -> ReviewPage:
    wiki, access = shared.edits.wiki if shared.edits else None, Access()
    if login and wiki:
        access = LoginAccess(login, wiki, app)
    return ReviewPage(Store(shared.database, wiki) if shared.database else None, access, shared.shutdown)


def _page() -> str:
    settings = backend().settings
    return render_template(
        "page.html",
        is_sample=not (settings.index or settings.wiki),
        wiki=None if settings.index else urlsplit(settings.wiki or "").hostname,
        has_edits=bool(settings.wiki),
        examples=backend().examples.within(EXAMPLES_SECONDS),
        max_sentences=MAX_SENTENCES,
    )


def _examples() -> str:
    return render_template("examples.html", examples=backend().examples.within(ANSWER_SECONDS))


def _health() -> dict[str, str]:
    """Asks nothing of the wiki or the database, since a restart would not cure their outage."""
    if backend().checker.is_stuck():
        raise ServiceError(503, "stuck", "A check has stalled. Restart the service.", RETRY_OUTAGE_SECONDS)
    return {"status": "ok"}


def _metrics() -> Response:
    return Response(metrics.exposition(), content_type=metrics.CONTENT_TYPE)


def _failure(error: Exception) -> Response:
    failure = explain(error)
    response = jsonify(failure.body)
    response.status_code = failure.status
    if failure.retry_after:
        response.headers["Retry-After"] = str(failure.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def _begin() -> Response | None:
    g.started = time.perf_counter()
    # A browser hides the 404 of a mistyped route unless that route's preflight passes.
    if request.method == "OPTIONS" and request.url_rule is None:
        return Response(status=204)
    return None


def _finish(response: Response) -> Response:
    if request.blueprint != review_routes.name:
        response.headers.update(headers.COMMON)
        response.headers.setdefault("Cache-Control", "no-store")
        if request.method == "OPTIONS":
            response.headers.update(headers.PREFLIGHT)
    route = request.url_rule.rule if request.url_rule else "unknown"
    metrics.REQUESTS.labels(route, response.status_code).inc()
    metrics.REQUEST_SECONDS.labels(route).observe(time.perf_counter() - g.started)
    return response
