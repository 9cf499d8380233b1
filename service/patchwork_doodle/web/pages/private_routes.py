"""The routes under /pages/, which only our own pages call."""

from flask import Blueprint
from marshmallow import Schema

from patchwork_doodle.web.api.operations import Handler, JsonBody, Operation
from patchwork_doodle.web.server.exchange import MAX_BODY_BYTES
from patchwork_doodle.web.server.lanes import Lane


def add_private_route(
    blueprint: Blueprint,
    name: str,
    schema: Schema,
    handler: Handler,
    lane: Lane | None = None,
    max_bytes: int = MAX_BODY_BYTES,
) -> None:
    """Adds `POST /pages/NAME`. It is served as the API's routes are, but is not in the spec."""
    takes = JsonBody(schema, {}, max_bytes)
    private = Operation(
        method="POST", path=f"/pages/{name}", handler=handler, takes=takes, lane=lane
    )
    blueprint.add_url_rule(private.path, name, private.serve, methods=[private.method])
