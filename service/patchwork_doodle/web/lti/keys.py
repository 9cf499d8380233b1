"""The tool's RSA keys, which sign what it sends to a platform."""

import hashlib
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import jwt
import orjson
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.utils import base64url_encode, to_base64url_uint

from patchwork_doodle.rules.faults import PatchworkError

ALGORITHM = "RS256"
KEY_BITS = 2048
BACKDATE_SECONDS = 10  # Moodle and Open edX refuse an `iat` that is 3 s ahead of their clock
MESSAGE_SECONDS = 300


class BadKeyError(PatchworkError):
    """The bytes are not a key that can sign for LTI."""


@dataclass(frozen=True, slots=True)
class ToolKey:
    private_key: rsa.RSAPrivateKey

    @classmethod
    def from_pem(cls, pem: bytes) -> Self:
        try:
            key = serialization.load_pem_private_key(pem, password=None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            raise BadKeyError("This is not a private key in PEM form with no password.") from None
        if not isinstance(key, rsa.RSAPrivateKey) or key.key_size < KEY_BITS:
            raise BadKeyError(f"This must be an RSA key of at least {KEY_BITS} bits.")
        return cls(key)

    @property
    def jwk(self) -> dict[str, str]:
        """The public half. Its id is its RFC 7638 thumbprint, so every replica names it alike."""
        numbers = self.private_key.public_key().public_numbers()
        members = {
            "e": to_base64url_uint(numbers.e).decode(),
            "kty": "RSA",
            "n": to_base64url_uint(numbers.n).decode(),
        }
        thumbprint = base64url_encode(hashlib.sha256(orjson.dumps(members)).digest()).decode()
        return members | {"kid": thumbprint, "alg": ALGORITHM, "use": "sig"}

    def sign(self, claims: Mapping[str, Any]) -> str:
        now = int(time.time())
        stamp = {
            "iat": now - BACKDATE_SECONDS,
            "exp": now + MESSAGE_SECONDS,
            "jti": secrets.token_urlsafe(16),
        }
        return jwt.encode(
            {**claims, **stamp}, self.private_key, ALGORITHM, {"kid": self.jwk["kid"]}
        )


def generate_pem() -> bytes:
    return rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
