"""The spec, and Swagger UI from its package's own files, so that it works offline."""

from functools import cache
from importlib.resources import files

from flask import Blueprint, Flask, Response

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server.lanes import BRIEF
from patchwork_doodle.web.server.static_files import StaticFile

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Patchwork Doodle referee: API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
{style}<main id="docs"></main>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
# The spec always declares the optional key, so that one generated client fits any service.
_NO_PADLOCKS = "<style>.authorization__btn, .auth-wrapper { display: none !important }</style>\n"
_START = 'SwaggerUIBundle({url: "openapi.yaml", dom_id: "#docs", validatorUrl: null});\n'


def install(app: Flask, settings: Settings) -> None:
    blueprint = Blueprint("docs", __name__)

    @cache
    def built_spec() -> str:
        # Imported late: most workers are never asked, and need not carry apispec and YAML.
        from patchwork_doodle.web.api.spec import spec_text

        return spec_text(settings)

    @blueprint.get("/openapi.yaml")
    def spec() -> Response:
        return Response(BRIEF.run(built_spec), content_type="application/yaml")

    @blueprint.get("/docs")
    def page() -> Response:
        html = _PAGE.format(style="" if settings.api_keys else _NO_PADLOCKS)
        return Response(html, headers={"Content-Security-Policy": _POLICY})

    @blueprint.get("/docs/start.js")
    def start() -> Response:
        return Response(_START, mimetype="text/javascript")

    @blueprint.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js'):name>")
    def asset(name: str) -> Response:
        return BRIEF.run(_swagger_file, name).respond("public, max-age=86400")

    app.register_blueprint(blueprint)


@cache
def _swagger_file(name: str) -> StaticFile:
    return StaticFile.of(name, (files("flask_swagger_ui") / "dist" / name).read_bytes())
