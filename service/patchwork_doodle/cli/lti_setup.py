import os
import secrets
import shlex
from pathlib import Path
from urllib.parse import urlsplit

import click
import orjson

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.lti import (
    KEY_FILES,
    PLATFORMS_FILE,
    PUBLIC_URL,
    REGISTRATION_ORIGINS,
    SECRET_KEYS,
)
from patchwork_doodle.web.lti.gradebook import RESULTS_SCOPE, SCORE_SCOPE
from patchwork_doodle.web.lti.groups import GROUP_PARAMETERS
from patchwork_doodle.web.lti.keys import generate_pem
from patchwork_doodle.web.lti.settings import split_public_url
from patchwork_doodle.web.lti.tool import (
    DESCRIPTION,
    JWKS_PATH,
    LAUNCH_PATH,
    LOGIN_PATH,
    REGISTER_PATH,
    TITLE,
)

_PATH_PREFIX = "PATCHWORK_PATH_PREFIX"
_PRIVATE, _PUBLIC = 0o600, 0o644

_INSTRUCTIONS = """
1. Register the tool in the LMS.

   By itself, where the LMS has dynamic registration
     Start the service (step 3) with {registration_origins} set to the
     LMS's origin, and give the LMS  {register}
     For pupils' names in the teacher's report, end that address with ?names=yes

   Moodle (Manage tools > configure a tool manually)
     Tool URL                     {launch}
     LTI version                  LTI 1.3
     Public key type              Keyset URL
     Public keyset                {jwks}
     Initiate login URL           {login}
     Redirection URI(s)           {launch}
     Supports Deep Linking        yes
     Assignment and Grade ...     Use this service for grade sync only
     Names and Role Provisioning  Use this service
     Custom parameters            groups=$Moodle.Person.userGroupIds
     Tool configuration usage     Show in activity chooser and as a preconfigured tool

   Canvas (Developer Keys > LTI Key > Paste JSON)
     Redirect URIs                {launch}
     LTI 1.3 Configuration        the contents of {canvas}

   Open edX (the LTI Consumer block, LTI 1.3)
     Launch URL                   {launch}
     Tool Initiate Login URL      {login}
     Tool Keyset URL              {jwks}
     Deep Linking Launch URL      {launch}
     Assignment and Grades        the declarative choice

2. Copy what the LMS then shows into {platforms}:

   [{{"issuer": "https://…", "client_id": "…", "deployment_ids": ["…"],
     "auth_url": "https://…", "token_url": "https://…", "jwks_url": "https://…"}}]

3. Start every replica with the same settings and files:

   set -a; . {settings}; set +a; patchwork-doodle serve"""


@click.command("lti-setup")
@click.option(
    "--public-url",
    envvar=PUBLIC_URL,
    show_envvar=True,
    required=True,
    metavar="URL",
    help="Where browsers reach the service, such as https://patchwork.example.",
)
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default="lti",
    show_default=True,
    help="Where the keys and settings go.",
)
def command(public_url: str, folder: Path) -> None:
    """Make the LTI keys, and print what the LMS's form asks for.

    No file is ever overwritten, so it is safe to run again.
    """
    origin, path = split_public_url(public_url)
    prefix = Settings.from_environ({_PATH_PREFIX: path}).path_prefix
    if "," in str(folder):
        raise click.BadParameter("The path must hold no comma.", param_hint="--folder")
    url = origin + prefix
    key, platforms = folder / "key.pem", folder / "platforms.json"
    settings, canvas = folder / "settings.env", folder / "canvas.json"
    variables = {
        PUBLIC_URL: url,
        **({_PATH_PREFIX: prefix} if prefix else {}),
        SECRET_KEYS: secrets.token_hex(32),
        KEY_FILES: str(key),
        PLATFORMS_FILE: str(platforms),
    }
    lines = [f"{name}={shlex.quote(value)}" for name, value in variables.items()]
    if settings.is_file() and f"{PUBLIC_URL}={shlex.quote(url)}" not in _lines_of(settings):
        message = f"{settings} is for another address. Edit it, or choose another --folder."
        raise click.BadParameter(message, param_hint="--public-url")
    _create(folder / ".gitignore", f"{key.name}\n{settings.name}\n".encode(), _PUBLIC)
    _create(key, generate_pem(), _PRIVATE)
    _create(settings, "\n".join([*lines, ""]).encode(), _PRIVATE)
    _create(platforms, b"[]\n", _PUBLIC)
    _create(canvas, _canvas_configuration(url), _PUBLIC)
    click.echo(
        _INSTRUCTIONS.format(
            login=url + LOGIN_PATH,
            launch=url + LAUNCH_PATH,
            jwks=url + JWKS_PATH,
            register=url + REGISTER_PATH,
            registration_origins=REGISTRATION_ORIGINS,
            canvas=canvas,
            platforms=platforms,
            settings=shlex.quote(str(settings)),
        )
    )


def _lines_of(path: Path) -> list[str]:
    try:
        return path.read_text(errors="replace").splitlines()
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def _create(path: Path, content: bytes, mode: int) -> None:
    if path.exists():
        click.echo(f"Kept {path} as it was")
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(content)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None
    click.echo(f"Made {path}")


def _canvas_configuration(url: str) -> bytes:
    placements = [
        {
            "placement": placement,
            "message_type": "LtiDeepLinkingRequest",
            "target_link_uri": url + LAUNCH_PATH,
            "selection_width": 900,
            "selection_height": 700,
        }
        for placement in ("assignment_selection", "link_selection")
    ]
    configuration = {
        "title": TITLE,
        "description": DESCRIPTION,
        "oidc_initiation_url": url + LOGIN_PATH,
        "target_link_uri": url + LAUNCH_PATH,
        "public_jwk_url": url + JWKS_PATH,
        "custom_fields": GROUP_PARAMETERS["canvas"],
        "scopes": [SCORE_SCOPE, RESULTS_SCOPE],
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(url).netloc,
                "privacy_level": "anonymous",
                "settings": {"text": TITLE, "placements": placements},
            }
        ],
    }
    return orjson.dumps(configuration, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
