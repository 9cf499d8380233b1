"""The service's settings, read from `PATCHWORK_*` environment variables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any, Self

from patchwork_doodle.rules.faults import PatchworkError

PREFIX = "PATCHWORK_"
MIN_API_KEY_LENGTH = 16
MAX_WORKERS = 64
LOG_LEVELS = ("debug", "info", "warning", "error")

_READ_BY_LTI = ("PUBLIC_URL", "SECRET_KEYS", "LTI_KEY_FILES", "LTI_PLATFORMS_FILE")
_SWITCH_WORDS = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
_PATH_PREFIX = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
_API_KEY = re.compile(rf"[!-~]{{{MIN_API_KEY_LENGTH},}}")


class SettingsError(PatchworkError):
    """A setting that the service cannot start with. The message names it, and never a secret."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    api_keys: tuple[str, ...] = ()
    best_play: bool = True
    cors_origins: tuple[str, ...] = ()
    drain_seconds: int = 1
    frame_ancestors: tuple[str, ...] = ()
    log_level: str = "info"
    path_prefix: str = ""
    proxy_count: int = 0
    pupils_url: str = ""
    workers: int | None = None

    @classmethod
    def from_environ(cls, environ: Mapping[str, str]) -> Self:
        _refuse_misspelt(environ)
        given = {
            name: parse(PREFIX + name.upper(), text)
            for name, parse in _PARSERS.items()
            if (text := environ.get(PREFIX + name.upper(), "").strip())
        }
        return cls(**given)


def split_list(text: str) -> tuple[str, ...]:
    return tuple(item for part in text.split(",") if (item := part.strip()))


def _refuse_misspelt(environ: Mapping[str, str]) -> None:
    """PATCHWORK_API_KEY would leave the API open. Other strangers pass: Kubernetes adds some."""
    known = [*map(str.upper, _PARSERS), *_READ_BY_LTI]
    for name in (name.removeprefix(PREFIX) for name in environ if name.startswith(PREFIX)):
        if name not in known and (meant := get_close_matches(name.upper(), known, 1, cutoff=0.85)):
            raise SettingsError(f"{PREFIX}{name} is not a setting. Is it {PREFIX}{meant[0]}?")


def _api_keys(name: str, text: str) -> tuple[str, ...]:
    keys = split_list(text)
    if not keys or not all(map(_API_KEY.fullmatch, keys)):
        raise SettingsError(
            f"{name} must list keys of at least {MIN_API_KEY_LENGTH} ASCII characters without "
            "spaces, with commas between them."
        )
    return keys


def _switch(name: str, text: str) -> bool:
    if text.lower() not in _SWITCH_WORDS:
        raise SettingsError(f"{name} must be on or off, not {text!r}.")
    return _SWITCH_WORDS[text.lower()]


def _origins(name: str, text: str, *, or_any: bool = False) -> tuple[str, ...]:
    origins = tuple(origin.lower().rstrip("/") for origin in split_list(text))
    for origin in origins:
        if not (_ORIGIN.fullmatch(origin) or (or_any and origin == "*")):
            star = ", or *" if or_any else ""
            raise SettingsError(
                f"{name} must list origins such as https://app.example{star}, not {origin!r}."
            )
    return origins


def _origin(name: str, text: str) -> str:
    origin = text.lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise SettingsError(
            f"{name} must be an origin such as http://192.168.1.20:8981, not {text!r}."
        )
    return origin


def _log_level(name: str, text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise SettingsError(f"{name} must be one of {', '.join(LOG_LEVELS)}, not {text!r}.")
    return text.lower()


def _path_prefix(name: str, text: str) -> str:
    if not _PATH_PREFIX.fullmatch(text.rstrip("/")):
        raise SettingsError(f"{name} must be a path such as /patchwork, not {text!r}.")
    return text.rstrip("/")


def _whole(name: str, text: str, lowest: int, highest: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and lowest <= int(text) <= highest):
        raise SettingsError(
            f"{name} must be a whole number from {lowest} to {highest}, not {text!r}."
        )
    return int(text)


_PARSERS: dict[str, Callable[[str, str], Any]] = {
    "api_keys": _api_keys,
    "best_play": _switch,
    "cors_origins": partial(_origins, or_any=True),
    "drain_seconds": partial(_whole, lowest=0, highest=60),
    "frame_ancestors": _origins,
    "log_level": _log_level,
    "path_prefix": _path_prefix,
    "proxy_count": partial(_whole, lowest=0, highest=5),
    "pupils_url": _origin,
    "workers": partial(_whole, lowest=1, highest=MAX_WORKERS),
}
