"""This service as an LTI tool: its address, its keys, and the platforms that it knows."""

from collections.abc import Mapping
from dataclasses import dataclass

from patchwork_doodle.web.lti.connections import Connection
from patchwork_doodle.web.lti.keys import ToolKey
from patchwork_doodle.web.lti.platforms import Registration
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.tickets import Sealer, Ticket

LOGIN_PATH = "/lti/login"
LAUNCH_PATH = "/lti/launch"
JWKS_PATH = "/lti/jwks"
REGISTER_PATH = "/lti/register"
TITLE = "Patchwork Doodle"
DESCRIPTION = "Play Patchwork Doodle, and get a grade for it."


@dataclass(frozen=True, slots=True, kw_only=True)
class Tool:
    public_url: str
    sealer: Sealer
    keys: tuple[ToolKey, ...]
    """The first one signs, and all are published."""
    connections: Mapping[Registration, Connection]
    registration_origins: frozenset[str] = frozenset()
    """The platforms that may register the tool by themselves."""

    @property
    def launch_url(self) -> str:
        return self.public_url + LAUNCH_PATH

    def find(self, issuer: str, client_id: str | None) -> Connection:
        found = [
            connection
            for registration, connection in self.connections.items()
            if registration == (issuer, client_id or registration[1])
        ]
        if not found:
            raise RefusalError("unknown_platform")
        if len(found) > 1:
            raise RefusalError("ambiguous_platform")
        return found[0]

    def connection_for(self, ticket: Ticket) -> Connection:
        """Refuses a ticket whose platform has since been removed from the platforms file."""
        return self.find(ticket.issuer, ticket.client_id)
