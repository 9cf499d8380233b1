"""The pages, and the routes under /pages/ that only they call.

A page cannot call /v1, which an operator may put behind API keys. So its routes use the same
schemas and functions under paths of their own.
"""

from flask import Blueprint, Flask

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.pages import links, play_routes, pupil_pages, teacher
from patchwork_doodle.web.server.static_files import serve_static_files


def install(app: Flask, settings: Settings) -> None:
    blueprint = Blueprint("web", "patchwork_doodle.web", template_folder="templates")
    serve_static_files(blueprint, "/pages/static")
    pupil_pages.install(blueprint)
    play_routes.install(blueprint, settings)
    teacher.install(blueprint, settings)
    blueprint.register_error_handler(CodeError, links.bad_link)
    app.register_blueprint(blueprint)
