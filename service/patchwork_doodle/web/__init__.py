"""The pages: home, play and the teacher's."""

from flask import Flask

from patchwork_doodle.settings import Settings


def install(app: Flask, settings: Settings) -> None:
    """Serve the pages."""
