"""The platforms file: each LMS that may launch the tool, and that the tool may call."""

from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, post_load

from patchwork_doodle.schemas.documents import FieldError, InvalidDocumentError, load, parse_json
from patchwork_doodle.schemas.fields import Items, StrictSchema, Text
from patchwork_doodle.web.lti.urls import MAX_URL_LENGTH, bare_origin, secure_origin

MAX_ID_LENGTH = 255  # the limit that LTI sets
MAX_DEPLOYMENTS = 1000
MAX_ORIGINS = 20

Registration = tuple[str, str]
"""An issuer and a client id. One issuer may serve many schools."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Platform:
    issuer: str
    client_id: str
    deployment_ids: tuple[str, ...]
    auth_url: str
    token_url: str
    jwks_url: str
    origins: tuple[str, ...] = ()
    frame_ancestors: tuple[str, ...] = ()
    token_audience: str | None = None

    @property
    def registration(self) -> Registration:
        return self.issuer, self.client_id

    @property
    def own_origins(self) -> set[str]:
        urls = (self.issuer, self.auth_url, self.token_url, self.jwks_url, *self.origins)
        return {origin for url in urls if (origin := secure_origin(url))}

    def owns(self, url: str) -> bool:
        return secure_origin(url) in self.own_origins

    def framed_by(self, return_url: str | None) -> list[str]:
        """Who may frame a launch. Its signed return URL tells a Canvas school's own domain."""
        origins = {*self.own_origins, *self.frame_ancestors, secure_origin(return_url)}
        return sorted(filter(None, origins))


class _Url(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(MAX_URL_LENGTH, **options)

    def parse(self, value: Any) -> str:
        if not secure_origin(value):
            raise ValidationError("This must be an https URL (http is only for loopback).")
        return super().parse(value)


class _Origin(_Url):
    def parse(self, value: Any) -> str:
        origin = bare_origin(super().parse(value))
        if not origin:
            raise ValidationError("This must be an origin with no path, like https://lms.example.")
        return origin


class _PlatformSchema(StrictSchema):
    issuer = _Url(required=True)
    client_id = Text(MAX_ID_LENGTH, required=True)
    deployment_ids = Items(Text(MAX_ID_LENGTH), MAX_DEPLOYMENTS, fewest=1, required=True)
    auth_url = _Url(required=True)
    token_url = _Url(required=True)
    jwks_url = _Url(required=True)
    origins = Items(_Origin(), MAX_ORIGINS)
    frame_ancestors = Items(_Origin(), MAX_ORIGINS)
    token_audience = Text(MAX_URL_LENGTH)

    @post_load
    def _platform(self, given: dict[str, Any], **_: Any) -> Platform:
        return Platform(**given)


def parse_platforms(content: bytes) -> tuple[Platform, ...]:
    """The list may be empty, since an LMS gives its ids only once it knows the tool."""
    document = parse_json(content)
    if not isinstance(document, list):
        raise InvalidDocumentError([FieldError("", "This must be a list of platforms, in [ ].")])
    platforms: list[Platform] = load(_PlatformSchema(many=True), document)
    seen: set[Registration] = set()
    for index, platform in enumerate(platforms):
        if platform.registration in seen:
            detail = "This issuer and client_id are listed twice: join their deployment_ids."
            raise InvalidDocumentError([FieldError(f"/{index}", detail)])
        seen.add(platform.registration)
    return tuple(platforms)
