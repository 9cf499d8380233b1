"""Reads and checks the LTI settings, and builds the `Tool` from them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.settings import SettingsError, split_list
from patchwork_doodle.web.lti import (
    KEY_FILES,
    PLATFORMS_FILE,
    PUBLIC_URL,
    REGISTRATION_ORIGINS,
    SECRET_KEYS,
)
from patchwork_doodle.web.lti.connections import Connection
from patchwork_doodle.web.lti.keys import ToolKey
from patchwork_doodle.web.lti.platforms import parse_platforms
from patchwork_doodle.web.lti.tickets import Sealer
from patchwork_doodle.web.lti.tool import Tool
from patchwork_doodle.web.lti.urls import bare_origin, secure_origin

Parsed = TypeVar("Parsed")

MIN_SECRET_LENGTH = 16
MAX_FILE_BYTES = 1024 * 1024


def read_tool(environ: Mapping[str, str], path_prefix: str) -> Tool:
    origin, path = split_public_url(environ[PUBLIC_URL])
    if path not in ("", path_prefix):
        raise SettingsError(
            f"{PUBLIC_URL} ends in {path!r}, so PATCHWORK_PATH_PREFIX must be {path!r} too."
        )
    sealer = Sealer(_secrets(environ[SECRET_KEYS]))
    keys = _keys(environ[KEY_FILES])
    platforms = _read_file(PLATFORMS_FILE, environ[PLATFORMS_FILE].strip(), parse_platforms)
    return Tool(
        public_url=origin + path_prefix,
        sealer=sealer,
        keys=keys,
        connections={entry.registration: Connection(entry, keys[0]) for entry in platforms},
        registration_origins=_origins(environ.get(REGISTRATION_ORIGINS, "")),
    )


def split_public_url(text: str) -> tuple[str, str]:
    """Its origin and its path."""
    url = text.strip()
    origin = secure_origin(url)
    if not origin or "?" in url or "#" in url:
        raise SettingsError(
            f"{PUBLIC_URL} must be the https address at which browsers reach the service, such as "
            "https://patchwork.example (http is only for loopback)."
        )
    return origin, urlsplit(url).path.rstrip("/")


def _secrets(text: str) -> tuple[str, ...]:
    secrets = split_list(text)
    if min(map(len, secrets), default=0) < MIN_SECRET_LENGTH:
        raise SettingsError(
            f"{SECRET_KEYS} must list random keys of at least {MIN_SECRET_LENGTH} characters, "
            "with commas between them."
        )
    return secrets


def _origins(text: str) -> frozenset[str]:
    origins = [bare_origin(url) for url in split_list(text)]
    if not all(origins):
        raise SettingsError(
            f"{REGISTRATION_ORIGINS} must list https origins with no path, such as "
            "https://moodle.school.example (http is only for loopback)."
        )
    return frozenset(filter(None, origins))


def _keys(text: str) -> tuple[ToolKey, ...]:
    if "-----BEGIN" in text or not split_list(text):  # a key pasted here must not reach the log
        raise SettingsError(f"{KEY_FILES} must list the paths of key files.")
    keys = [_read_file(KEY_FILES, path, ToolKey.from_pem) for path in split_list(text)]
    return tuple({key.jwk["kid"]: key for key in keys}.values())


def _read_file(setting: str, path: str, parse: Callable[[bytes], Parsed]) -> Parsed:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{setting}: cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise SettingsError(f"{setting}: {path} is larger than {MAX_FILE_BYTES:,} bytes.")
    try:
        return parse(content)
    except PatchworkError as error:
        raise SettingsError(f"{setting}: {path}: {error}") from None
