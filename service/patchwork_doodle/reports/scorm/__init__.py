"""A SCORM 1.2 package: a page that frames the service's `/embed`, and saves the game in the LMS."""

import io
import ipaddress
import re
import zipfile
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import urlsplit

import orjson

from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.locales import LANGUAGES, Phrase, catalogue
from patchwork_doodle.rules.faults import PatchworkError

MEDIA_TYPE = "application/zip"
FILENAME = "patchwork-doodle-scorm.zip"
MAX_ADDRESS_LENGTH = 500
MAX_SEED_BYTES = 64  # a hand-in code holds the seed, and a SCORM answer only 255 characters

_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w.~%-]*)*", re.I)
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(localhost|local|lan|home\.arpa)")


class PackageError(PatchworkError):
    """The package would not work. `reason` says why, for a teacher."""

    def __init__(self, cause: str, **facts: object) -> None:
        self.reason = Phrase(f"scorm.refusal.{cause}", facts)
        super().__init__(self.reason.say("en"))


def scorm_package(assignment: Assignment, address: str, *, local: bool = False) -> bytes:
    """`address` is where pupils' browsers reach the service. Raises `PackageError`.

    With `local`, the address may be one that works only on this computer or network.
    """
    address = address.rstrip("/")
    _check_address(address, local)
    if len(assignment.seed.encode()) > MAX_SEED_BYTES:
        raise PackageError("long_seed", most=MAX_SEED_BYTES)
    setup = {
        "address": address,
        "assignment": encode_assignment(assignment),
        "words": {language: _pupils_words(catalogue("scorm", language)) for language in LANGUAGES},
    }
    page = Template(_file("index.html")).substitute(setup=escape(orjson.dumps(setup).decode()))
    contents = {name: _file(name) for name in ("imsmanifest.xml", "game.js")} | {"index.html": page}
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, text in contents.items():
            entry = zipfile.ZipInfo(name)  # with no date, so the same choices give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return package.getvalue()


def _check_address(address: str, local: bool) -> None:
    try:
        host = urlsplit(address).hostname if _ADDRESS.fullmatch(address) else None
    except ValueError:
        host = None
    if not host or len(address) > MAX_ADDRESS_LENGTH:
        raise PackageError("no_address")
    if not local and not _is_public(host):
        raise PackageError("local_address", address=address)
    if not local and not address.lower().startswith("https:"):
        raise PackageError("not_https", address=address)


def _is_public(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return not _LOCAL_NAME.fullmatch(host.rstrip("."))


def _pupils_words(texts: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in texts.items() if not key.startswith("refusal.")}


def _file(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
