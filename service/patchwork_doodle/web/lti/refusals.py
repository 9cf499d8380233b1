"""The ways in which an LTI request is turned down."""

from http import HTTPStatus

from patchwork_doodle.locales import Phrase

_STATUSES = {
    "no_cookie": HTTPStatus.FORBIDDEN,
    "not_a_teacher": HTTPStatus.FORBIDDEN,
    "bad_ticket": HTTPStatus.FORBIDDEN,
    "expired_ticket": HTTPStatus.FORBIDDEN,
    "origin_not_named": HTTPStatus.FORBIDDEN,
    "registration_off": HTTPStatus.NOT_FOUND,
    "registration_failed": HTTPStatus.FAILED_DEPENDENCY,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "no_key_set": HTTPStatus.FAILED_DEPENDENCY,
}


class RefusalError(Exception):
    """`code` names a sentence in `lti.toml`. Only it is logged: `facts` may hold a user's data."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.status = _STATUSES.get(code, HTTPStatus.BAD_REQUEST)
        self.reason = Phrase(f"lti.refusal.{code}", facts)
