from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.rules import cuts
from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.grid import cells_of, rows_of
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import shade
from patchwork_doodle.rules.shapes import shape_text, trim
from patchwork_doodle.schemas.actions import (
    CutListRequestSchema,
    CutListSchema,
    CutRequestSchema,
    CutVerdictSchema,
    ShadeRequestSchema,
    ShadeVerdictSchema,
    cut_of,
)
from patchwork_doodle.schemas.answers import Json, judged
from patchwork_doodle.web.api.examples import THREE_BY_SIX
from patchwork_doodle.web.api.operations import JsonBody, operation


@operation(
    "POST /v1/cuts/list",
    tag="Moves",
    takes=JsonBody(CutListRequestSchema(), {"patch": "P15"}),
    answer=CutListSchema,
)
def list_cuts(body: dict[str, Any], language: Language) -> Json:
    """List every cut of a patch

    Illegal cuts are listed too, with the pieces that they would leave. Under `cut: partial` a
    line has one cut for each stretch that starts and stops at a gap.
    """
    patch, rule = body["patch"], body["cut"]
    found = [] if patch.violations else cuts.list_cuts(patch.shape, rule)
    return {
        **judged(patch.violations, language),
        "cuts": [
            {
                **cut._asdict(),
                "legal": not cuts.check_cut(patch.shape, cut, rule),
                "pieces": _pieces(patch, cut),
                "piece_cells": [cells_of(piece) for piece in cuts.split(patch.shape, cut)],
            }
            for cut in found
        ],
    }


@operation(
    "POST /v1/actions/cut",
    tag="Moves",
    takes=JsonBody(CutRequestSchema(), {"patch": "P15", "axis": "vertical", "after": 0}),
    answer=CutVerdictSchema,
)
def cut_patch(body: dict[str, Any], language: Language) -> Json:
    """Judge one cut

    A cut is legal when it leaves exactly two pieces and the action, or its repeat, is left.
    """
    patch = body["patch"]
    cut = cut_of(body)
    used, violations = spend(["cut"], body["actions"], body["actions_used"])
    violations += patch.violations or cuts.check_cut(patch.shape, cut, body["cut"])
    return {
        **judged(violations, language),
        "pieces": [] if patch.violations else _pieces(patch, cut),
        "actions_used": body["actions_used"] if violations else used,
    }


@operation(
    "POST /v1/actions/shade",
    tag="Moves",
    takes=JsonBody(
        ShadeRequestSchema(), {"grid": THREE_BY_SIX, "cell": [3, 0], "actions_used": ["shade"]}
    ),
    answer=ShadeVerdictSchema,
)
def shade_cell(body: dict[str, Any], language: Language) -> Json:
    """Judge the shading of one cell

    The cell must be white. A second use of the action spends `repeat`.
    """
    used, violations = spend(["shade"], body["actions"], body["actions_used"])
    board, cell_faults = shade(body["grid"], [body["cell"]])
    violations += cell_faults
    return {
        **judged(violations, language),
        "grid": rows_of(body["grid"] if violations else body["grid"] | board),
        "actions_used": body["actions_used"] if violations else used,
    }


def _pieces(patch: Patch, cut: cuts.Cut) -> list[str]:
    return [shape_text(trim(piece)) for piece in cuts.split(patch.shape, cut)]
