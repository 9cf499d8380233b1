"""Sends files and fetches pictures, links and codes through the generated Python client."""

import sys
from io import BytesIO
from pathlib import Path

import openpyxl
from referee import Client
from referee.api.assignments import create_assignment, read_assignment, read_handin
from referee.api.grading import draw_picture, get_blank_workbook, read_sheets, upload_class_file
from referee.api.moves import draw_cut, draw_patch
from referee.models import (
    Assignment,
    Axis,
    CodeRequest,
    CutPictureRequest,
    PatchPictureRequest,
    PictureRequest,
)
from referee.types import File

with Client(sys.argv[1], raise_on_unexpected_status=True) as client:
    for path in map(Path, sys.argv[2:]):
        answer = upload_class_file.sync(client=client, body=File(BytesIO(path.read_bytes())))
        print(len(answer.graded.results) if answer.legal else answer.violations[0].code)

    photo = client.get_httpx_client().get("/pages/static/made-up-sheet.jpg").content
    [read] = read_sheets.sync(client=client, body=File(BytesIO(photo))).sheets
    assert "faulty_patch" in [doubt.code for doubt in read.doubts]
    assert read_sheets.sync(client=client, body=File(BytesIO(b"?"))).problems[0].page is None

    assert openpyxl.load_workbook(get_blank_workbook.sync(client=client).payload).sheetnames
    for route, body in [
        (draw_picture, PictureRequest(grid=["##......."] * 9)),
        (draw_patch, PatchPictureRequest(patch="P15")),
        (draw_cut, CutPictureRequest(patch="P15", axis=Axis.VERTICAL, after=0)),
    ]:
        assert route.sync(client=client, body=body).payload.read().startswith(b"<svg")

    made = create_assignment.sync(client=client, body=Assignment(hints=True))
    link = CodeRequest(code=sys.argv[1] + made.play_path)
    assert read_assignment.sync(client=client, body=link).assignment == made.assignment
    assert read_handin.sync(client=client, body=link).record is None
