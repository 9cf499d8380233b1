"""The one place where errors become statuses: RFC 9457 problem documents."""

import logging
from collections.abc import Sequence
from http import HTTPStatus

import orjson
from flask import Flask
from marshmallow import fields
from werkzeug import Response
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    NotFound,
    RequestEntityTooLarge,
    UnprocessableEntity,
)

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.grading.classes import OverBudgetError
from patchwork_doodle.schemas.documents import (
    BrokenJsonError,
    FieldError,
    InvalidDocumentError,
    OversizedError,
)
from patchwork_doodle.schemas.fields import AnswerSchema, about, optional
from patchwork_doodle.web.server.exchange import request_language

PROBLEM_MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger(__name__)


class FieldErrorSchema(AnswerSchema):
    """One bad field."""

    pointer = fields.String(**about("A JSON Pointer into the request's body."))
    detail = fields.String(required=True)


class ProblemSchema(AnswerSchema):
    """Why a request was refused (RFC 9457). An illegal move is an answer, never a problem."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True)
    errors = fields.List(fields.Nested(FieldErrorSchema), **optional("Always there in a 422."))


def problem_document(status: int, detail: str, errors: Sequence[FieldError] = ()) -> bytes:
    document: dict[str, object] = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
    }
    if errors or status == HTTPStatus.UNPROCESSABLE_ENTITY:
        document["errors"] = [error._asdict() for error in errors or [FieldError("", detail)]]
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def problem(error: HTTPException, errors: Sequence[FieldError] = ()) -> Response:
    # The error's own response carries `Allow`, `Retry-After` and `WWW-Authenticate`.
    response = error.get_response()
    assert isinstance(response, Response)
    response.set_data(problem_document(response.status_code, error.description or "", errors))
    response.content_type = PROBLEM_MEDIA_TYPE
    return response


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, problem)
    app.register_error_handler(BrokenJsonError, lambda error: problem(BadRequest(str(error))))
    app.register_error_handler(
        OversizedError, lambda error: problem(RequestEntityTooLarge(str(error)))
    )
    app.register_error_handler(OverBudgetError, _over_budget)
    app.register_error_handler(CodeError, _no_such_assignment)
    app.register_error_handler(InvalidDocumentError, _invalid)
    app.register_error_handler(Exception, _unexpected)


def _over_budget(error: OverBudgetError) -> Response:
    return problem(RequestEntityTooLarge(error.reason.say(request_language())))


def _no_such_assignment(error: CodeError) -> Response:
    return problem(NotFound(error.reason.say(request_language())))


def _invalid(error: InvalidDocumentError) -> Response:
    first = InvalidDocumentError(error.errors[:1])
    return problem(UnprocessableEntity(str(first)), error.errors)


def _unexpected(error: Exception) -> Response:
    _log.error("A request failed", exc_info=error)
    return problem(InternalServerError("The service failed. Please report the X-Request-ID."))
