"""Whether a launch really comes from its platform, for this tool and this login."""

import logging
import time
from typing import Any

import jwt
import orjson
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.web.lti.connections import Connection
from patchwork_doodle.web.lti.keys import ALGORITHM
from patchwork_doodle.web.lti.platforms import Platform
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.transport import PlatformError

Claims = dict[str, Any]

SKEW_SECONDS = 60
MAX_AGE_SECONDS = 3600

_log = logging.getLogger(__name__)


def verify(id_token: str, connection: Connection, nonce: str) -> Claims:
    claims = _signed_claims(id_token, connection)
    _check_parties(claims, connection.platform)
    _check_times(claims)
    if claims.get("nonce") != nonce:
        raise RefusalError("wrong_nonce")
    return claims


def _signed_claims(id_token: str, connection: Connection) -> Claims:
    try:
        key = _key(jwt.get_unverified_header(id_token), connection)
        # orjson, unlike PyJWT's parser, refuses NaN, deep nesting and half a surrogate pair.
        claims = orjson.loads(jwt.PyJWS().decode(id_token, key, [ALGORITHM]))
    except jwt.InvalidSignatureError:
        raise RefusalError("bad_signature") from None
    except (jwt.PyJWTError, ValueError, RecursionError):
        raise RefusalError("not_a_token") from None
    if not isinstance(claims, dict):
        raise RefusalError("not_a_token")
    return claims


def _key(header: Claims, connection: Connection) -> jwt.PyJWK:
    if header.get("alg") != ALGORITHM:
        raise RefusalError("wrong_algorithm")
    if not header.get("kid"):
        raise RefusalError("no_key_id")
    try:
        key = connection.public_key(header["kid"])
    except PlatformError as error:
        _log.warning("No keys from %s: %s", connection.platform.issuer, error)
        raise RefusalError("no_key_set") from None
    except ServiceUnavailable:
        raise RefusalError("busy") from None
    if not key:
        raise RefusalError("unknown_key")
    return key


def _check_parties(claims: Claims, platform: Platform) -> None:
    if claims.get("iss") != platform.issuer:
        raise RefusalError("wrong_issuer")
    us = platform.client_id
    if claims.get("aud") not in (us, [us]) or claims.get("azp", us) != us:
        raise RefusalError("wrong_audience")


def _check_times(claims: Claims) -> None:
    times = {"nbf": 0} | claims
    for name in ("exp", "iat", "nbf"):
        if type(times.get(name)) not in (int, float):
            raise RefusalError("bad_claim", name=name)
    now = time.time()
    if times["exp"] <= now - SKEW_SECONDS or times["iat"] < now - MAX_AGE_SECONDS:
        raise RefusalError("expired_token")
    if max(times["iat"], times["nbf"]) > now + SKEW_SECONDS:
        raise RefusalError("early_token")
