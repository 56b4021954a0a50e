"""The review page's routes. It is plain links and forms, to which its script adds keys."""

from enum import StrEnum
from functools import partial
from urllib.parse import parse_qsl

from flask import Blueprint, Flask, current_app, make_response, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from crosscheck.errors import InputError
from crosscheck.findings.decisions import Reason, decide, set_skipped
from crosscheck.findings.queue import PAGE_SIZE, Stage, precision_of
from crosscheck.findings.tables import Finding, Status
from crosscheck_service import headers
from crosscheck_service.errors import ServiceError, explain
from crosscheck_service.review import display
from crosscheck_service.review.access import OPERATOR, Access
from crosscheck_service.review.address import Address, choice, token
from crosscheck_service.review.login import LoginAccess
from crosscheck_service.review.store import Store
from crosscheck_service.shutdown import Shutdown
from crosscheck_service.work_queue import WorkQueue

MAX_FORM_BYTES = 4096
WAITING_REQUESTS = 32
# Each may hold a connection to the database, of which ToolsDB allows a tool 20.
PAGE_THREADS = 2
_MESSAGES = {
    "wiki_unavailable": "The wiki is not answering, so nothing was changed. Try again later.",
    "database_unavailable": "The database is not answering. Try again later.",
    "body_too_large": "That form is too large to be this page's.",
}

routes = Blueprint("review", __name__, url_prefix="/review")


class Action(StrEnum):
    FIXED = "fixed"
    FALSE_ALARM = "false_alarm"
    SKIP = "skip"
    UNDO = "undo"
    UNSKIP = "unskip"


class ReviewPage:
    """What the routes share. Without a `store` there is no database."""

    def __init__(self, store: Store | None, access: Access, shutdown: Shutdown) -> None:
        self._store, self.access = store, access
        self.work = WorkQueue(WAITING_REQUESTS, PAGE_THREADS, shutdown)
        # Apart, since searching a history takes many requests.
        self.searches = WorkQueue(WAITING_REQUESTS, 1, shutdown)

    @property
    def store(self) -> Store:
        if self._store is None:
            raise ServiceError(404, "no_database", "This service has no database, so it has no findings.")
        return self._store


def add_review_page(app: Flask, page: ReviewPage) -> None:
    app.extensions["review"] = page
    app.register_blueprint(routes)


def _shared() -> ReviewPage:
    found: ReviewPage = current_app.extensions["review"]
    return found


@routes.before_request
def _admit() -> None:
    request.max_content_length = MAX_FORM_BYTES
    _shared().access.admit()


@routes.after_request
def _finish(response: Response) -> Response:
    response.headers.update(headers.REVIEW)
    return response


@routes.errorhandler(Exception)
def failure_page(error: Exception) -> Response:
    failure = explain(error)
    message = "There is no such page." if isinstance(error, NotFound) else _MESSAGES.get(failure.code)
    status = 409 if failure.code == "overtaken" else failure.status
    # The forms' own addresses hold the filters and the finding.
    back = request.query_string.decode("ascii", "ignore") if request.method == "POST" else ""
    text = render_template("review/failure.html", message=message or failure.message, back=back)
    response = make_response(text, status)
    if failure.retry_after:
        response.headers["Retry-After"] = str(failure.retry_after)
    return _finish(response)


@routes.get("")
def page() -> str:
    shared, address = _shared(), Address.read(request.args)
    access, store, user = shared.access, shared.store, shared.access.user()
    listing = shared.work.run_one(
        lambda: store.listing(address.filters, user, address.finding, address.page - 1)
    )
    done = shared.work.run_one(partial(store.staged, address.done, user)) if address.done and user else None
    return render_template(
        "review/page.html",
        access=access,
        user=user,
        operator=OPERATOR,
        address=address,
        listing=listing,
        finding=listing.current,
        reveals=address.reveals and access.is_private,
        done=done,
        precision=precision_of(listing.counts),
        page_size=PAGE_SIZE,
        Stage=Stage,
        display=display,
    )


@routes.post("/decide")
def decision() -> Response:
    shared, address = _shared(), Address.read(request.args)
    user, store = shared.access.reviewer(), shared.store
    reason, following = choice(Reason, "reason", request.form), token("next", request.form)
    action = choice(Action, "action", request.form) or (reason and Action.FALSE_ALARM)
    if not (action and address.finding):
        raise InputError("The form names no finding, or no decision.")
    marked_at, name = request.form.get("marked_at", type=float), address.finding

    def carry_out() -> None:
        shared.access.refuse_if_blocked(user)
        _act(store, store.finding(name), user, action, reason, marked_at)

    shared.work.run_one(carry_out)
    if action in (Action.UNDO, Action.UNSKIP):
        return redirect(address.url(finding=name), 303)
    return redirect(address.url(finding=following, done=name), 303)


def _act(
    store: Store, finding: Finding, user: str, action: Action, reason: Reason | None, marked_at: float | None
) -> None:
    if action in (Action.SKIP, Action.UNSKIP):
        set_skipped(store.database, finding, user, is_skipped=action == Action.SKIP)
        return
    mark = Status.OPEN if action == Action.UNDO else Status(action)
    decide(store.database, finding, user, mark, reason, marked_at=marked_at)
    if action == Action.FIXED:
        store.read_again(finding)


@routes.get("/history")
def history() -> str:
    """When one side's value entered its article."""
    shared, name, position = _shared(), token("finding", request.args), request.args.get("side", -1, type=int)
    if not name or position < 0:
        raise InputError("The address names no finding, or no side of it.")
    store = shared.store
    entry, url = shared.searches.run_one(lambda: store.entry(store.finding(name), position))
    return render_template("review/history.html", entry=entry, url=url, display=display)


@routes.get("/login")
def login() -> Response:
    Address.read(request.args)  # it travels in a cookie, and is read again on return
    return redirect(_login().begin(request.query_string.decode("ascii", "ignore")))


@routes.get("/callback")
def callback() -> Response:
    access = _login()
    code, verifier, back = access.take_answer()
    if code:
        access.log_in(_shared().work.run_one(lambda: access.identify(code, verifier)))
    address = Address.read(dict(parse_qsl(back)))
    return redirect(address.url(finding=address.finding), 303)


@routes.post("/logout")
def logout() -> Response:
    access = _login()
    access.reviewer()
    access.log_out()
    return redirect(url_for("review.page"), 303)


def _login() -> LoginAccess:
    if not isinstance(access := _shared().access, LoginAccess):
        raise ServiceError(404, "no_login", "No login is set up for this review page.")
    return access
