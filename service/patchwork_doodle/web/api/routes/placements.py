from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.rules import placements
from patchwork_doodle.schemas.answers import Json, judged
from patchwork_doodle.schemas.placements import (
    PlacementListRequestSchema,
    PlacementListSchema,
    PlacementRequestSchema,
    PlacementVerdictSchema,
    describe_placement,
    dump_pose,
)
from patchwork_doodle.web.api.examples import THREE_BY_SIX, grid_example
from patchwork_doodle.web.api.operations import JsonBody, operation


@operation(
    "POST /v1/placements/validate",
    tag="Moves",
    takes=JsonBody(
        PlacementRequestSchema(),
        {"grid": THREE_BY_SIX, "patch": "P3", "cells": [[2, 5], [3, 5], [4, 5], [4, 4]]},
    ),
    answer=PlacementVerdictSchema,
)
def validate_placement(body: dict[str, Any], language: Language) -> Json:
    """Judge one placement

    Says whether the whole patch may be drawn on those cells, or in that pose, and lists every
    fault if it may not.
    """
    return describe_placement(body, language)


@operation(
    "POST /v1/placements/list",
    tag="Moves",
    takes=JsonBody(
        PlacementListRequestSchema(),
        {"grid": grid_example(*["#########"] * 7, "######", "######"), "patch": "P22"},
    ),
    answer=PlacementListSchema,
)
def list_placements(body: dict[str, Any], language: Language) -> Json:
    """List every placement

    Gives each set of white cells that the whole patch can cover, turned or mirrored at will.
    """
    found = placements.list_placements(body["grid"], body["patch"])
    return {
        **judged(body["patch"].violations, language),
        "count": len(found),
        "must_pass": not found,
        "placements": [{"cells": cells, "pose": dump_pose(pose)} for cells, pose in found],
    }
