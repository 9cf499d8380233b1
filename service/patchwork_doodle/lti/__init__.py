"""LTI 1.3: login, launch, deep linking and grades."""

from collections.abc import Mapping

from flask import Flask

from patchwork_doodle.settings import Settings


def install(app: Flask, settings: Settings, environ: Mapping[str, str]) -> None:
    """Serve LTI if it is configured. Raises `SettingsError` if it is only half configured."""
