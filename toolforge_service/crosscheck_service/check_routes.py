"""The routes that check a claim, a text, an article or an edit."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import islice

from crosscheck.errors import InputError
from crosscheck.results import Result
from crosscheck.statements import Article, Claim
from crosscheck.text_claims import left_out, text_claims
from crosscheck.titles import normalize_title
from crosscheck.wikitext import page_claims
from crosscheck_service.api import blueprint, responses
from crosscheck_service.backend import backend
from crosscheck_service.errors import ServiceError
from crosscheck_service.limits import MAX_SENTENCES
from crosscheck_service.schemas import (
    CheckQuery,
    CheckRequest,
    CheckResult,
    EditRequest,
    EditResults,
    InArticle,
    PageRequest,
    PageResults,
    Text,
    TextAnswer,
    TextRequest,
    TextResults,
    TextsRequest,
    TextsResults,
)

routes = blueprint("checks")


@routes.get("/v1/check", responses=responses(CheckResult, 414, 502))
def check_by_url(query: CheckQuery) -> CheckResult:
    """Check one claim, given in the URL."""
    return _check(CheckRequest(claim=query.claim, page=query.page))


@routes.post("/v1/check", responses=responses(CheckResult, 413, 502))
def check(body: CheckRequest) -> CheckResult:
    """Check one claim, with whatever is known of where it stands."""
    return _check(body)


@routes.post("/v1/check-text", responses=responses(TextResults, 404, 413, 502))
def check_text(body: TextRequest) -> TextResults:
    """Check each sentence of a text."""
    claims = _claims_of(body, body.page)
    name, revision = _revision_of(body)
    results, _, _ = _check_some(claims, revision, 0, MAX_SENTENCES)
    return TextResults(results, _unread(body, claims), name)


@routes.post("/v1/check-texts", responses=responses(TextsResults, 404, 413, 502))
def check_texts(body: TextsRequest) -> TextsResults:
    """Check several texts of one article, such as its sentences and rows. A bad one fails alone."""
    page = Claim("Any.", body.page).page
    taken: list[tuple[Text, list[Claim], str | None]] = []
    for text in body.texts:
        try:
            own, refusal = _claims_of(text, page), None
        except InputError as error:
            own, refusal = [], error.code
        if len(own) + sum(len(each) for _, each, _ in taken) > MAX_SENTENCES:
            break
        taken.append((text, own, refusal))
    name, revision = _revision_of(body)
    results = iter(
        _check_some([claim for _, own, _ in taken for claim in own], revision, 0, MAX_SENTENCES)[0]
    )
    answers = [
        TextAnswer([*islice(results, len(own))], [] if refusal else _unread(text, own), refusal)
        for text, own, refusal in taken
    ]
    return TextsResults(answers, name)


@routes.post("/v1/check-page", responses=responses(PageResults, 404, 413, 502))
def check_page(body: PageRequest) -> PageResults:
    """Check an article's claims, some at a time."""
    checker = backend().checker
    article = checker.article(body.page)
    claims = page_claims(article.statements, article.title, checker.dialect.language)
    checked = _check_some(claims, article, body.start, body.limit)
    return PageResults(*checked, article.title, article.revision, article.revision_url)


@routes.post("/v1/check-edit", responses=responses(EditResults, 403, 404, 413, 502))
def check_edit(body: EditRequest) -> EditResults:
    """Check the claims that an edit adds, on the operator's wiki."""
    if (edits := backend().edits) is None:
        message = "This service reads no live wiki, so it cannot fetch an edit. Check its text instead."
        raise ServiceError(404, "no_wiki", message)
    edit = (
        edits.by_id(body.new_revision, body.old_revision) if body.new_revision else edits.at(body.diff or "")
    )
    if body.limit is None:
        _refuse_too_many(edit.claims, "The edit adds")
    revision = None
    if edit.claims:
        _, revision = backend().checker.revision(edit.wikitext, edit.title, edit.new, edit.revision_url)
    checked = _check_some(edit.claims, revision, body.start, body.limit or MAX_SENTENCES)
    return EditResults(*checked, edit.title, edit.new, edit.url, edit.old)


def _check(asked: CheckRequest) -> CheckResult:
    checker = backend().checker
    claim = (asked if asked.format == "plain" else asked.without_marks(checker.dialect)).to_claim()
    return _result(asked.id, claim, *checker.check([claim]))


def _claims_of(asked: Text, page: str | None) -> list[Claim]:
    dialect = backend().checker.dialect
    claims = text_claims(
        asked.text, dialect, page=page, context=asked.context, replaces=asked.replaces, form=asked.format
    )
    _refuse_too_many(claims, "The text has")
    return claims


def _unread(asked: Text, claims: Sequence[Claim]) -> list[str]:
    return left_out(asked.text, claims, backend().checker.dialect) if asked.format == "pasted" else []


def _revision_of(asked: InArticle) -> tuple[str | None, Article | None]:
    checker = backend().checker
    if asked.wikitext is not None:
        return checker.revision(asked.wikitext, normalize_title(Claim("Any.", asked.page).page or ""))
    return asked.wikitext_id, checker.revisions.named(asked.wikitext_id) if asked.wikitext_id else None


def _check_some(
    claims: Sequence[Claim], revision: Article | None, start: int, limit: int
) -> tuple[list[CheckResult], int, int | None]:
    """The results, the number of all claims, and where the rest start."""
    some = claims[start : start + limit]
    checked = enumerate(zip(some, backend().checker.check(some, revision), strict=True), start + 1)
    results = [_result(str(number), claim, result) for number, (claim, result) in checked]
    return results, len(claims), start + limit if start + limit < len(claims) else None


def _result(name: str | int | None, claim: Claim, result: Result) -> CheckResult:
    own = {key: getattr(claim, key) for key in ("replaces", "kind", "subject", "field", "cited")}
    return CheckResult(id=name, **own, **{each.name: getattr(result, each.name) for each in fields(result)})


def _refuse_too_many(claims: Sequence[Claim], subject: str) -> None:
    if len(claims) > MAX_SENTENCES:
        message = f"{subject} {len(claims):,} sentences. Check at most {MAX_SENTENCES} at a time."
        raise InputError(message, "too_many_sentences")
