"""Teachers who send scans and photos to one worker at the same time."""

import json
import select
from contextlib import ExitStack

from bench import scans
from tests.commands import with_limits
from tests.servers import SERVE, call, running_service
from tests.web.server.sockets import answer_on, connect

READ = "/v1/sheets/read"
MIB = 2**20
SCAN = bytes(34 * MIB)
PHOTO = bytes(3 * MIB)


def begin_upload(stack, server, length, sent):
    connection = stack.enter_context(connect(server))
    head = f"POST {READ} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode() + sent)
    return connection


def test_stalled_scans_keep_out_neither_a_photo_nor_a_later_scan(server):
    with ExitStack() as stack:
        first = begin_upload(stack, server, len(SCAN) + 1, SCAN)
        assert call(server.port, READ, SCAN).status == 200
        begin_upload(stack, server, len(SCAN) + 1, SCAN)
        third = begin_upload(stack, server, len(SCAN), b"")
        assert call(server.port, READ, PHOTO).status == 200
        first.sendall(b"!")
        third.sendall(SCAN)
        assert [answer_on(each).status for each in (first, third)] == [200, 200]


def test_a_silent_upload_gives_up_its_place():
    command = with_limits(SERVE, "exchange", SILENCE_SECONDS=1)
    with running_service(command=command) as server, ExitStack() as stack:
        silent = [begin_upload(stack, server, len(SCAN), PHOTO) for _ in range(2)]
        assert call(server.port, READ, SCAN).status == 200
        assert [answer_on(each).status for each in silent] == [408, 408]


def test_a_photo_is_read_between_the_pages_of_a_scan(server):
    pdf = scans.pdf_of([scans.stream(b"")] * 6, size=(900, 9))
    with ExitStack() as stack:
        scan = begin_upload(stack, server, len(pdf), pdf)
        call(server.port, "/healthz")
        assert call(server.port, READ, PHOTO).status == 200
        assert not select.select([scan], [], [], 0)[0]
        assert len(json.loads(answer_on(scan).content)["problems"]) == 6
