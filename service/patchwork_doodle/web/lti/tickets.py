"""What the tool must remember between two requests. It is signed, and the browser carries it.

Anyone who holds a ticket can read it, so none holds a name.
"""

import hashlib
import hmac
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import ClassVar, TypeVar

import orjson
from itsdangerous import BadData, URLSafeSerializer

from patchwork_doodle.locales import Language
from patchwork_doodle.web.lti.refusals import RefusalError

MINUTE = 60
HOUR = 60 * MINUTE
MAX_TICKET_LENGTH = 64 * 1024
STAMP_LENGTH = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class Ticket:
    """A field that a release adds needs a default, or upgrading would break games under way."""

    salt: ClassVar[str]
    lifetime: ClassVar[int]
    noun: ClassVar[str] = "ticket"

    issuer: str
    client_id: str


@dataclass(frozen=True, slots=True, kw_only=True)
class LoginState(Ticket):
    salt = "lti-state"
    lifetime = 5 * MINUTE
    noun = "state"

    nonce: str
    cookie_hash: str
    hints: dict[str, str]
    """The platform's own parameters, with which the login can start again in a new window."""
    target_link_uri: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LaunchTicket(Ticket):
    deployment_id: str
    language: Language
    return_url: str | None
    family: str = ""
    """The platform's product, such as `moodle` or `canvas`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkTicket(LaunchTicket):
    """Lets a teacher answer one Deep Linking request."""

    salt = "lti-link"
    lifetime = 2 * HOUR

    data: str | None
    text: str | None = None
    """The activity's description, which the platform would otherwise erase."""
    takes_line_item: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class ActivityTicket(LaunchTicket):
    """Says who opened which link, what is played there, and where its grades are."""

    sub: str
    resource_link_id: str
    assignment: str
    line_item: str | None
    has_results: bool
    groups: Sequence[str] = ()
    """The ids of the holder's groups or sections, if the platform gave them."""

    @property
    def is_canvas(self) -> bool:
        return self.family == "canvas"

    @property
    def is_moodle(self) -> bool:
        return self.family == "moodle"

    @property
    def player(self) -> str:
        link = (self.issuer, self.client_id, self.deployment_id, self.resource_link_id)
        return lasting_id(*link, self.sub)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayTicket(ActivityTicket):
    """Lets its holder play, and see no work but her own."""

    salt = "lti-play"
    lifetime = 24 * HOUR

    is_preview: bool
    lot: int | None = None
    """Set only if her saved game has another deal than she would get. See `restored_lots.py`."""

    @property
    def dealt_player(self) -> str:
        """The name that her deal and start patch are drawn from."""
        return self.player if self.lot is None else f"{self.player}#lot={self.lot}"


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassTicket(ActivityTicket):
    """Lets a teacher see her pupils' work at one link."""

    salt = "lti-class"
    lifetime = 2 * HOUR

    members_url: str | None
    is_confined: bool | None = None
    """Whether she may see only her own groups. None if the platform did not say."""

    def preview(self) -> PlayTicket:
        shared = {field.name: getattr(self, field.name) for field in fields(ActivityTicket)}
        return PlayTicket(**shared, is_preview=True)


Kind = TypeVar("Kind", bound=Ticket)


@dataclass(frozen=True, slots=True, repr=False)
class Sealer:
    """Signs tickets with the first secret, and accepts those signed with any of them."""

    secrets: Sequence[str]

    def seal(self, ticket: Ticket) -> str:
        # itsdangerous's own timestamps refuse a token from a replica whose clock is ahead.
        expires = int(time.time()) + ticket.lifetime
        return self._serializer(ticket.salt).dumps(asdict(ticket) | {"expires": expires})

    def open(self, kind: type[Kind], token: str) -> Kind:
        try:
            content = self._serializer(kind.salt).loads(token)
        except BadData:
            raise RefusalError(f"bad_{kind.noun}") from None
        if content["expires"] < time.time():
            raise RefusalError(f"expired_{kind.noun}")
        known = {field.name for field in fields(kind)}  # a newer replica may have added some
        return kind(**{name: value for name, value in content.items() if name in known})

    def stamps(self, *parts: str) -> list[str]:
        """Short signatures of the parts, for text that people read: one for each secret."""
        message = orjson.dumps(["lti-stamp", *parts])
        return [
            hmac.digest(secret.encode(), message, "sha256").hex()[:STAMP_LENGTH]
            for secret in self.secrets
        ]

    def _serializer(self, salt: str) -> URLSafeSerializer:
        return URLSafeSerializer(
            list(reversed(self.secrets)),  # itsdangerous signs with the last
            salt,
            signer_kwargs={"key_derivation": "hmac", "digest_method": hashlib.sha256},
        )


def lasting_id(*parts: str) -> str:
    """A hash of some ids. Pupils' deals come from it, so it uses no key and must never change."""
    return hashlib.sha256(orjson.dumps(parts)).hexdigest()[:32]
