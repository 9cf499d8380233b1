"""What bench/speed.py measures against: an empty route, and a scorer as a textbook would write it.

python -m bench.rivals flask|fastapi --port N --workers N

The scorer takes one grid a request, and uses dynamic programming. Flask runs it with marshmallow,
under our gunicorn settings. FastAPI runs it with pydantic, under uvicorn. Neither logs requests.
"""

import argparse
from typing import Annotated

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server.server import serve


def largest_square(grid):
    sides = [[0] * 10 for _ in range(10)]
    for row in range(9):
        for column in range(9):
            if grid[row][column]:
                above, left = sides[row][column + 1], sides[row + 1][column]
                sides[row + 1][column + 1] = 1 + min(above, left, sides[row][column])
    return {"score": max(map(max, sides)) ** 2}


def flask_app():
    from flask import Flask, request
    from marshmallow import Schema, fields, validate

    nine = validate.Length(equal=9)
    grid = fields.List(fields.List(fields.Integer(), validate=nine), validate=nine, required=True)
    schema = Schema.from_dict({"grid": grid})()
    app = Flask(__name__)
    app.add_url_rule("/healthz", "empty", lambda: "")
    app.add_url_rule(
        "/score",
        "score",
        lambda: largest_square(schema.load(request.json)["grid"]),
        methods=["POST"],
    )
    return app


def fastapi_app():
    from fastapi import FastAPI
    from pydantic import BaseModel, Field

    nine = Field(min_length=9, max_length=9)

    class Body(BaseModel):
        grid: Annotated[list[Annotated[list[int], nine]], nine]

    app = FastAPI()

    @app.get("/healthz")
    async def empty():
        return {}

    @app.post("/score")
    async def score(body: Body):
        return largest_square(body.grid)

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("stack", choices=["flask", "fastapi"])
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--workers", type=int, required=True)
    given = parser.parse_args()
    address = {"host": "127.0.0.1", "port": given.port, "workers": given.workers}
    if given.stack == "flask":
        serve(flask_app(), Settings(), **address)
    else:
        import uvicorn

        uvicorn.run("bench.rivals:fastapi_app", factory=True, access_log=False, **address)
