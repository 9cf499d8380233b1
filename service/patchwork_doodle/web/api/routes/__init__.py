"""One small module for each resource. Every module here is served."""

import importlib
import pkgutil

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.operations import OPERATIONS, Operation


def served_operations(settings: Settings) -> list[Operation]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    served = [entry for entry in OPERATIONS if settings.best_play or not entry.best_play]
    return sorted(served, key=lambda entry: entry.handler.__module__)
