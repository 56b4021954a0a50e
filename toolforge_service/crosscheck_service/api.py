"""flask-openapi, set up to take JSON from anyone and to answer with dataclasses."""

import json
from dataclasses import is_dataclass
from importlib.metadata import version
from typing import Any, NoReturn

from flask import Request, Response
from flask_openapi.blueprint import APIBlueprint
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, RootModel, ValidationError, create_model

from crosscheck.errors import InputError
from crosscheck_service.errors import http_error
from crosscheck_service.limits import MAX_BODY_BYTES

_DESCRIPTION = (
    "Finds where a sentence disagrees with the rest of a wiki, and shows both sides. "
    "A disagreement does not say which side is wrong, and agreement is no citation."
)
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


class Problem(BaseModel):
    """Programs branch on `code`, which is stable. People read `message`."""

    code: str
    message: str


class Failure(BaseModel):
    """The body of every error."""

    error: Problem


def blueprint(name: str) -> APIBlueprint:
    return APIBlueprint(name, __name__, operation_id_callback=lambda name, **_: name)


def responses(answer: Any, *failures: int) -> dict[Any, Any]:
    """What a route answers: the dataclass `answer`, or else 400, 503 or one of `failures`."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    return {
        200: create_model(f"{answer.__name__}Body", __base__=RootModel[answer]),
        **dict.fromkeys((400, *failures), Failure),
        503: {"content": content, "headers": _RETRY_AFTER},
    }


class _Request(Request):
    def get_json(self, *_arguments: Any, **_options: Any) -> dict[str, Any]:
        """Content-Type is not looked at, so a browser can send text/plain and save the preflight."""
        if (self.content_length or 0) > MAX_BODY_BYTES:
            raise http_error(413)
        # A body in chunks has no length, and Flask's own limit would cut it short without a word.
        self.max_content_length = MAX_BODY_BYTES + 1
        try:
            body = self.get_data(cache=False)
        except Exception as error:  # each server has errors of its own for a broken chunk
            raise http_error(400) from error
        if len(body) > MAX_BODY_BYTES:
            raise http_error(413)
        try:
            fields = json.loads(body, parse_constant=int)  # which refuses NaN
        except (ValueError, RecursionError) as error:
            raise InputError("The body is not JSON. /openapi.json shows what to send.", "bad_json") from error
        if not isinstance(fields, dict):
            raise InputError("The body is not a JSON object. /openapi.json shows what to send.", "bad_json")
        return fields


class Api(OpenAPI):
    request_class = _Request

    def __init__(self) -> None:
        super().__init__(
            __name__,
            info={"title": "Crosscheck", "version": version("wiki-crosscheck"), "description": _DESCRIPTION},
            validation_error_status=400,
            validation_error_model=Failure,
            validation_error_callback=_refuse_field,
            doc_ui=False,
        )
        self.openapi_version = "3.1.0"  # few tools read the default, 3.2
        self.json.sort_keys = False  # type: ignore[attr-defined]
        # A redirect would lose a POST's body, and take its target from the request's Host header.
        self.url_map.strict_slashes = self.url_map.merge_slashes = False
        self.add_url_rule("/openapi.json", "openapi", lambda: self.api_doc)

    def make_response(self, rv: Any) -> Response:
        return super().make_response(self.json.response(rv) if is_dataclass(rv) else rv)


def _refuse_field(error: ValidationError) -> NoReturn:
    problem = error.errors()[0]
    where = "".join(f'"{name}": ' for name in problem["loc"][:1])
    raise InputError(f"{where}{problem['msg']}.", "bad_field") from None
