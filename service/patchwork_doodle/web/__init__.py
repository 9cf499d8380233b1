"""The pages, and the routes under /pages/ that only they call.

They never call /v1, which an operator may put behind API keys.
"""

from functools import partial

from flask import Blueprint, Flask, Response
from marshmallow import Schema

from patchwork_doodle.api.operations import Handler
from patchwork_doodle.api.routes import served_operations
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.schemas.assignments import AssignmentSchema
from patchwork_doodle.serving.exchange import read_json, request_language, respond
from patchwork_doodle.serving.lanes import BRIEF, GRADING, Lane
from patchwork_doodle.settings import Settings
from patchwork_doodle.web import marking, pages, playing, teaching


def install(app: Flask, settings: Settings) -> None:
    blueprint = Blueprint(
        "web",
        __name__,
        template_folder="templates",
        static_folder="static",
        static_url_path="/pages/static",
    )
    blueprint.add_url_rule("/", view_func=pages.home)
    blueprint.add_url_rule("/play", view_func=pages.play)
    blueprint.add_url_rule("/teacher", view_func=pages.teacher)
    blueprint.add_url_rule("/teacher/<any(deck, sheets):name>", view_func=pages.printout)
    blueprint.register_error_handler(CodeError, pages.bad_link)

    def answer(name: str, schema: Schema, handler: Handler, lane: Lane | None = None) -> None:
        view = partial(_serve, schema, handler, lane)
        blueprint.add_url_rule(f"/pages/{name}", name, view, methods=["POST"])

    answer("game", playing.PlaySchema(), playing.show_game)
    answer("cuts", playing.CuttingSchema(), playing.show_cuts)
    answer("result", playing.PlaySchema(), playing.show_result, BRIEF)
    if settings.best_play:
        answer("hint", playing.PlaySchema(), playing.show_hint, BRIEF)
    answer("assignment", AssignmentSchema(), teaching.make_assignment)
    answer("sheets", teaching.MarkingSchema(), partial(teaching.mark_sheets, settings), GRADING)
    for operation in served_operations(settings):
        if own := marking.for_the_page(operation):
            blueprint.add_url_rule(own.path, operation.id, own.serve, methods=[own.method])
    app.register_blueprint(blueprint)


def _serve(schema: Schema, handler: Handler, lane: Lane | None) -> Response:
    body, language = read_json(schema), request_language()
    return respond(lane.run(handler, body, language) if lane else handler(body, language))
