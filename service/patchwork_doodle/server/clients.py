"""A worker's open connections. Those that keep it waiting give way when it runs short of room."""

import errno
import io
import socket
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from patchwork_doodle.serving.exchange import BODY_SECONDS, CHUNK_BYTES, MAX_BODY_BYTES, MIB

MAX_CONNECTIONS = 3_000
MAX_STALLED_BYTES = 20 * MIB  # of half-sent requests and unread answers: four of the largest
IDLE_SECONDS = 75  # longer than the 60 s for which proxies reuse a connection
ANSWER_SECONDS = 75

_ANSWER_START = b"HTTP/1."
_GO_AHEAD = b"HTTP/1.1 100 "
_USUAL_HEAD_BYTES = 32 * 1024


class Clients:
    def __init__(self, most: int = MAX_CONNECTIONS) -> None:
        self.most = most
        self.open = 0
        self.in_flight = 0
        # Those that we wait for, with the bytes that each makes us hold; the longest wait first.
        self._stalled: OrderedDict[Client, int] = OrderedDict()
        self._stalled_bytes = 0

    def admit(self, connection: Any) -> "Client":
        self.open += 1
        if self.open > self.most and self._stalled:
            self._drop(next(iter(self._stalled)))
        return Client(connection, self)

    def wait_for(self, client: "Client", held: int) -> None:
        self._stalled_bytes += held
        while self._stalled_bytes > MAX_STALLED_BYTES and self._stalled_bytes > held:
            self._drop(next(other for other, size in self._stalled.items() if size))
        self._stalled[client] = held

    def stop_waiting_for(self, client: "Client") -> None:
        self._stalled_bytes -= self._stalled.pop(client, 0)

    def _drop(self, client: "Client") -> None:
        self.stop_waiting_for(client)
        client.close()


class Client:
    """Stands in for a connection's socket, and tells `Clients` whenever it has to wait."""

    def __init__(self, connection: Any, clients: Clients) -> None:
        self._socket, self._clients = connection, clients
        self._is_open = True
        self._sent_early = 0
        self._is_answering = False
        self._received = 0  # of this request
        self._head_bytes: int | None = None
        self._first_chunk_due = 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """From a request's head to the end of its answer."""
        self._head_bytes, self._first_chunk_due = self._received, monotonic() + BODY_SECONDS
        self._clients.in_flight += 1
        try:
            yield
        finally:
            self._clients.in_flight -= 1

    @property
    def has_large_head(self) -> bool:
        """A parser keeps the last head, so a large one should end its connection."""
        return (self._head_bytes or 0) > _USUAL_HEAD_BYTES

    def expect_request(self) -> None:
        self._received, self._head_bytes, self._is_answering = 0, None, False

    def recv(self, size: int) -> bytes:
        held = self._received
        seconds = IDLE_SECONDS + 1.0  # longer than keep-alive, which must expire first
        if self._head_bytes is not None:  # a larger body is in a budget of its own
            held = min(held, self._head_bytes + MAX_BODY_BYTES)
            if self._received < self._head_bytes + CHUNK_BYTES and not self._is_answering:
                seconds = self._first_chunk_due - monotonic()
                if seconds <= 0:
                    raise TimeoutError
        content: bytes = self._waiting(self._socket.recv, size, held, seconds)
        self._received += len(content)
        return content

    def sendall(self, content: bytes) -> None:
        unsent = memoryview(content)[self._sent_early :]
        self._sent_early = 0
        self._is_answering = content[: len(_GO_AHEAD)] != _GO_AHEAD
        deadline = monotonic() + ANSWER_SECONDS
        while unsent:
            if (seconds := deadline - monotonic()) <= 0:
                raise _gone()
            try:
                unsent = unsent[self._waiting(self._socket.send, unsent, len(content), seconds) :]
            except TimeoutError:
                raise _gone() from None

    def makefile(self, *_: object) -> io.BufferedReader:
        return io.BufferedReader(_Incoming(self))

    def has_left(self) -> bool:
        """Asked while work is under way for this client.

        Some clients close their sending side and still listen. To tell them from those that have
        gone, we send what every answer starts with: one that has gone replies with a reset.
        """
        try:
            self._socket.settimeout(0)
            if self._sent_early or self._is_answering:
                self._socket.send(b"")
                return bool(self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
            if not self._socket.recv(1, socket.MSG_PEEK):
                self._sent_early = self._socket.send(_ANSWER_START)
        except BlockingIOError:
            pass
        except OSError:
            return True
        return False

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._clients.open -= 1
            with suppress(OSError):
                self._socket.close()

    def _waiting(self, call: Callable[[Any], Any], argument: Any, held: int, seconds: float) -> Any:
        if not self._is_open:
            raise _gone()
        self._socket.settimeout(seconds)
        self._clients.wait_for(self, held)
        try:
            return call(argument)
        except OSError:
            if self._is_open:
                raise
            raise _gone() from None
        finally:
            self._clients.stop_waiting_for(self)


class _Incoming(io.RawIOBase):
    def __init__(self, client: Client) -> None:
        self._client = client

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._client.recv(len(buffer))
        buffer[: len(content)] = content
        return len(content)


def _gone() -> ConnectionResetError:
    """Both servers take this error as the quiet end of a connection."""
    return ConnectionResetError(errno.ECONNRESET, "The client kept the service waiting.")
