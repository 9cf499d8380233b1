"""LTI 1.3: login, launch, deep linking, grades, reviews and registration."""

from collections.abc import Mapping

from flask import Flask

from patchwork_doodle.settings import Settings, SettingsError

PUBLIC_URL = "PATCHWORK_PUBLIC_URL"
SECRET_KEYS = "PATCHWORK_SECRET_KEYS"
KEY_FILES = "PATCHWORK_LTI_KEY_FILES"
PLATFORMS_FILE = "PATCHWORK_LTI_PLATFORMS_FILE"
SETTING_NAMES = (PUBLIC_URL, SECRET_KEYS, KEY_FILES, PLATFORMS_FILE)
REGISTRATION_ORIGINS = "PATCHWORK_LTI_REGISTRATION_ORIGINS"  # optional


def install(app: Flask, settings: Settings, environ: Mapping[str, str]) -> None:
    """Serve LTI if it is configured. Raises `SettingsError` if it is only half configured."""
    missing = [name for name in SETTING_NAMES if not environ.get(name, "").strip()]
    given = [
        name for name in (*SETTING_NAMES, REGISTRATION_ORIGINS) if environ.get(name, "").strip()
    ]
    if not given:
        return
    if missing:
        raise SettingsError(
            f"LTI is half set up. Set {', '.join(missing)} too, or unset {', '.join(given)}. "
            "`patchwork-doodle lti-setup` makes all four."
        )

    # Imported only now, so that a service without LTI never loads the cryptography.
    from patchwork_doodle.web.lti.routes import blueprint
    from patchwork_doodle.web.lti.settings import read_tool

    app.extensions["lti"] = read_tool(environ, settings.path_prefix)
    app.register_blueprint(blueprint)
