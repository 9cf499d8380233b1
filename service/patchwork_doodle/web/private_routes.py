"""The routes under /pages/, which only our own pages call."""

from flask import Blueprint, Response
from marshmallow import Schema

from patchwork_doodle.api.operations import Handler
from patchwork_doodle.serving.exchange import read_json, request_language, respond
from patchwork_doodle.serving.lanes import Lane


def add_private_route(
    blueprint: Blueprint, name: str, schema: Schema, handler: Handler, lane: Lane | None = None
) -> None:
    def serve() -> Response:
        body, language = read_json(schema), request_language()
        return respond(lane.run(handler, body, language) if lane else handler(body, language))

    blueprint.add_url_rule(f"/pages/{name}", name, serve, methods=["POST"])
