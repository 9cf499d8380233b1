"""Which addresses are safe to use, and how to extend them."""

import re
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

MAX_URL_LENGTH = 2000

# Stricter than the standard, so that all URL parsers agree on the host of a URL that matches.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9._-]+|\[[0-9a-f:]+\])(:(?P<port>[0-9]{1,5}))?"
    r"([/?][!-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HIGHEST_PORT = 65535


def secure_origin(url: object) -> str | None:
    """The origin of a URL that is https, or http on loopback. None for anything else."""
    match = _URL.fullmatch(url) if isinstance(url, str) and len(url) <= MAX_URL_LENGTH else None
    if not match:
        return None
    scheme, host = match["scheme"].lower(), match["host"].lower()
    port = int(match["port"] or _DEFAULT_PORTS[scheme])
    if port > _HIGHEST_PORT or (scheme == "http" and not is_loopback(host)):
        return None
    return f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def bare_origin(url: str) -> str | None:
    """As `secure_origin`, but None if the URL has a path or a query."""
    return None if url.rstrip("/").count("/") > 2 or "?" in url else secure_origin(url)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def with_query(url: str, parameters: Mapping[str, str]) -> str:
    parts = urlsplit(url)
    query = "&".join(filter(None, [parts.query, urlencode(parameters)]))
    return parts._replace(query=query).geturl()


def below(url: str, name: str) -> str:
    """Adds a segment to the URL's path. It keeps the query, which Moodle's line items have."""
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()
