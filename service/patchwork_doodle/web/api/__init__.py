"""The REST API: its routes, its errors and its spec."""

from flask import Flask

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api import access, docs
from patchwork_doodle.web.api.routes import served_operations
from patchwork_doodle.web.server import middleware, problems


def install(app: Flask, settings: Settings) -> None:
    middleware.install(app, settings)
    problems.install(app)
    access.install(app, settings)
    docs.install(app, settings)
    for entry in served_operations(settings):
        app.add_url_rule(entry.path, entry.id, entry.serve, methods=[entry.method])
