"""Requests sent by hand, for clients that stall."""

import http.client
import json
import socket
from contextlib import closing

from tests.games import BLANK

SCORE = ("/v1/scores/round", {"grid": BLANK})
HEAD = b"POST /v1/scores/round HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


def connect(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=60)


def post(path, body):
    content = (body if isinstance(body, str) else json.dumps(body)).encode()
    head = HEAD.replace(SCORE[0].encode(), path.encode())
    head += f"Content-Length: {len(content)}\r\n\r\n".encode()
    return head + content


def answer_on(connection):
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        response.content = response.read()
        return response


def is_closed(connection):
    """Whether the service has hung up, behind whatever it had sent."""
    connection.setblocking(False)
    try:
        while connection.recv(2**20):
            pass
    except BlockingIOError:
        return False
    except ConnectionResetError:
        pass
    return True
