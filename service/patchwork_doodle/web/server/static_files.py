"""Scripts, styles and pictures: compressed, and under a fingerprint so that browsers keep them.

One fingerprint covers a whole folder and comes first in the path, so a module's relative imports
carry it too, with no build step.
"""

import gzip
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePath
from typing import Any, Self

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

_FINGERPRINT_LENGTH = 12
_FINGERPRINT = re.compile(rf"[0-9a-f]{{{_FINGERPRINT_LENGTH}}}/")
_FOR_GOOD = "public, max-age=31536000, immutable"

# Our own table: on Windows, `mimetypes` believes a registry that often calls scripts plain text.
_TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MEDIA_TYPES = _TEXT_TYPES | {".jpg": "image/jpeg", ".png": "image/png"}


@dataclass(frozen=True)
class StaticFile:
    media_type: str
    content: bytes
    compressed: bytes | None

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        suffix = PurePath(name).suffix
        compressed = gzip.compress(content, 6, mtime=0) if suffix in _TEXT_TYPES else None
        return cls(_MEDIA_TYPES[suffix], content, compressed)

    def respond(self, cache_control: str) -> Response:
        response = Response(self.content, mimetype=self.media_type)
        response.headers.update({"Cache-Control": cache_control, "Vary": "Accept-Encoding"})
        if self.compressed and request.accept_encodings["gzip"]:
            response.set_data(self.compressed)
            response.content_encoding = "gzip"
        return response


def serve_static_files(blueprint: Blueprint, url_path: str) -> None:
    """Serve the folder `static` beside the blueprint's module, as its endpoint `static`."""
    folder = Path(blueprint.root_path, "static")
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    files = {
        name: StaticFile.of(name, path.read_bytes())
        for name, path in sorted(paths.items())
        if path.suffix in _MEDIA_TYPES
    }
    contents = b"".join(name.encode() + file.content for name, file in files.items())
    prefix = sha256(contents).hexdigest()[:_FINGERPRINT_LENGTH] + "/"

    @blueprint.get(f"{url_path}/<path:filename>")
    def static(filename: str) -> Response:
        name = filename[len(prefix) :] if _FINGERPRINT.match(filename) else filename
        if name not in files:
            raise NotFound
        # During an upgrade a page may ask with another release's fingerprint. It gets this
        # release's file, which the browser must not cache under that address.
        return files[name].respond(_FOR_GOOD if filename.startswith(prefix) else "no-store")

    @blueprint.url_defaults
    def add_fingerprint(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == f"{blueprint.name}.static":
            values["filename"] = prefix + values["filename"]
