"""Builds the Flask app from the API, the pages and LTI."""

import os
from collections.abc import Mapping

from flask import Flask

from patchwork_doodle.settings import Settings
from patchwork_doodle.web import api, lti, pages
from patchwork_doodle.web.server.quick_flask import QuickFlask


def create_app(environ: Mapping[str, str] = os.environ) -> Flask:
    """Raises `SettingsError` if the environment holds a bad setting."""
    settings = Settings.from_environ(environ)
    app = QuickFlask(__name__)
    app.config["SETTINGS"] = settings
    api.install(app, settings)
    pages.install(app, settings)
    lti.install(app, settings, environ)
    return app
