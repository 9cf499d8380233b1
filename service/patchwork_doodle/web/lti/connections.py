"""Calls to one platform's services, with its public keys and our access tokens cached."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode, urljoin

import gevent
from jwt import PyJWK, PyJWTError

from patchwork_doodle.web.lti.keys import ALGORITHM, KEY_BITS, ToolKey
from patchwork_doodle.web.lti.platforms import Platform
from patchwork_doodle.web.lti.transport import BEARER_TOKEN, Answer, PlatformError, call
from patchwork_doodle.web.server.lanes import PLATFORM

Value = TypeVar("Value")

KEY_SET_SECONDS = 600
REFETCH_SECONDS = 1.0  # unknown key ids make a worker ask a platform no more often than this
MAX_KEYS = 100
MAX_TOKEN_SECONDS = 3600
TOKEN_MARGIN_SECONDS = 60
MAX_PARALLEL_CALLS = 8  # Canvas throttles a token at about 12
TURN_SECONDS = 20.0  # how long a further call waits for one of those to end
THROTTLE_PAUSES = (0.5, 1.0, 2.0)
MAX_PAGES = 200
LIST_SECONDS = 60.0

_THROTTLED = re.compile(rb"rate limit exceeded", re.I)
_NEXT_PAGE = re.compile(r'<([^<>]+)>\s*;[^<>]*?\brel="?next\b', re.I)
_CREDENTIALS_REFUSED = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class NoAccessError(PlatformError):
    """The platform does not accept the tool's credentials."""


class DeclinedError(PlatformError):
    def __init__(self, step: str, answer: Answer) -> None:
        super().__init__(f"{step} has status {answer.status}")
        self.answer = answer


class AccessToken(NamedTuple):
    text: str
    scopes: tuple[str, ...]


class _Shared(Generic[Value]):
    """A cached value. Threads that need it at the same time share one fetch, even if it fails."""

    def __init__(self, fetch: Callable[[], tuple[Value, float]]) -> None:
        self._fetch = fetch
        self._lock = threading.Lock()
        self._kept: tuple[Value, float] | None = None
        self._failure: PlatformError | None = None
        self.fetched_at = -math.inf

    def fresh(self) -> Value | None:
        """The value, unless it has expired. It takes no lock, so the event loop may call it."""
        kept = self._kept
        return kept[0] if kept and time.monotonic() < kept[1] else None

    def newer_than(self, moment: float) -> Value:
        """Fetches the value, unless another thread has done so since that moment."""
        with self._lock:
            if self.fetched_at <= moment:
                try:
                    value, seconds = self._fetch()
                    self._kept, self._failure = (value, time.monotonic() + seconds), None
                except PlatformError as error:
                    self._failure = error
                self.fetched_at = time.monotonic()
            if self._failure:
                raise type(self._failure)(*self._failure.args)
            assert self._kept
            return self._kept[0]


class Connection:
    def __init__(self, platform: Platform, tool_key: ToolKey) -> None:
        self.platform = platform
        self._tool_key = tool_key
        self._key_set = _Shared(self._fetch_key_set)
        self._tokens: dict[tuple[str, ...], _Shared[AccessToken]] = {}  # three sets of scopes
        self._turns = threading.BoundedSemaphore(MAX_PARALLEL_CALLS)

    def public_key(self, key_id: str) -> PyJWK | None:
        """Call it outside a lane. An unknown id may be a new key, so the keys are fetched again."""
        asked_at = time.monotonic()
        if key := (self._key_set.fresh() or {}).get(key_id):
            return key
        if (pause := self._key_set.fetched_at + REFETCH_SECONDS - asked_at) > 0:
            gevent.sleep(pause)
        return PLATFORM.run(self._key_set.newer_than, asked_at).get(key_id)

    def access_token(
        self, scopes: tuple[str, ...], spent: AccessToken | None = None
    ) -> AccessToken:
        """Needs the platform lane. `spent` is a token that the platform has just refused."""
        asked_at = time.monotonic()
        shared = self._tokens.setdefault(scopes, _Shared(partial(self._fetch_token, scopes)))
        token = shared.fresh()
        return token if token and token is not spent else shared.newer_than(asked_at)

    def request(
        self, scopes: tuple[str, ...], url: str, headers: dict[str, str], body: bytes | None = None
    ) -> Answer:
        """Needs the platform lane. A token may expire early, so a 401 is retried with a new one."""
        token = None
        for _ in range(2):
            token = self.access_token(scopes, spent=token)
            answer = self._call(url, headers | {"Authorization": f"Bearer {token.text}"}, body)
            if answer.status != HTTPStatus.UNAUTHORIZED:
                break
        return answer

    def pages(self, scopes: tuple[str, ...], url: str, media_type: str) -> Iterator[Any]:
        """Each page of a list, as JSON. Needs the platform lane."""
        deadline = time.monotonic() + LIST_SECONDS
        for _ in range(MAX_PAGES):
            answer = self.request(scopes, url, {"Accept": media_type})
            if not answer.is_success:
                raise DeclinedError("a list", answer)
            yield answer.json()
            next_page = _NEXT_PAGE.search(",".join(answer.headers.get_all("Link", [])))
            if not next_page:
                return
            if time.monotonic() > deadline:
                break
            try:
                url = urljoin(url, next_page[1])
            except ValueError:
                raise PlatformError("a list's next page has no address") from None
        raise PlatformError("a list is too long")

    def _call(self, url: str, headers: dict[str, str], body: bytes | None) -> Answer:
        """Retries a throttled call. It holds its place while it waits, to slow the others too."""
        if not self._turns.acquire(timeout=TURN_SECONDS):
            raise PlatformError("too many calls are waiting")
        try:
            for pause in (0, *THROTTLE_PAUSES):
                time.sleep(pause)
                answer = call(self.platform, url, headers, body)
                if answer.is_success or not _THROTTLED.search(answer.body):
                    return answer
            raise PlatformError("calls are throttled")
        finally:
            self._turns.release()

    def _fetch_key_set(self) -> tuple[Mapping[str, PyJWK], float]:
        answer = call(self.platform, self.platform.jwks_url, {"Accept": "application/json"})
        if not answer.is_success:
            raise PlatformError(f"the key set has status {answer.status}")
        match answer.json():
            case {"keys": list(entries)}:
                keys = filter(None, map(_signing_key, entries[:MAX_KEYS]))
                return {str(key.key_id): key for key in keys}, KEY_SET_SECONDS
        raise PlatformError("the key set lists no keys")

    def _fetch_token(self, scopes: tuple[str, ...]) -> tuple[AccessToken, float]:
        platform = self.platform
        audience = platform.token_audience or platform.token_url
        assertion = {"iss": platform.client_id, "sub": platform.client_id, "aud": audience}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": self._tool_key.sign(assertion),
            "scope": " ".join(scopes),
        }
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept": "application/json",
        }
        answer = self._call(platform.token_url, headers, urlencode(form).encode())
        if not answer.is_success:
            failure = NoAccessError if answer.status in _CREDENTIALS_REFUSED else PlatformError
            raise failure(f"the token request has status {answer.status}")
        match grant := answer.json():
            case {"access_token": str(text)} if BEARER_TOKEN.fullmatch(text):
                granted = tuple(str(grant.get("scope") or "").split()) or scopes
                return AccessToken(text, granted), _seconds_to_keep(grant.get("expires_in"))
        raise PlatformError("the token answer holds no token")


def _signing_key(entry: Any) -> PyJWK | None:
    """None for a key that we cannot use, which is skipped. Open edX's have no `alg` or `use`."""
    match entry:
        case {"kty": "RSA", "kid": str(kid), "n": str(n), "e": str(e)} if (
            entry.get("use", "sig") == "sig" and entry.get("alg", ALGORITHM) == ALGORITHM
        ):
            with suppress(PyJWTError, ValueError):
                key = PyJWK({"kty": "RSA", "kid": kid, "n": n, "e": e}, ALGORITHM)
                return key if key.key.key_size >= KEY_BITS else None
    return None


def _seconds_to_keep(expires_in: object) -> float:
    seconds = expires_in if isinstance(expires_in, int | float) else MAX_TOKEN_SECONDS
    return min(seconds, MAX_TOKEN_SECONDS) - TOKEN_MARGIN_SECONDS
