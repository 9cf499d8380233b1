from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.tilings import TilingCountSchema, TilingRequestSchema, dump_tilings
from patchwork_doodle.search import tilings
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.lanes import SEARCH


@operation(
    "POST /v1/tilings",
    tag="Grading",
    takes=JsonBody(TilingRequestSchema(), {"region": "###/###", "patches": ["P5", "P5", "P22"]}),
    answer=TilingCountSchema,
    lane=SEARCH,
)
def count_tilings(body: dict[str, Any], language: Language) -> Json:
    """Count the ways to fill a region

    For the exercise "build a 4×4 square from these pieces; in how many ways?". Patches may be
    turned and mirrored, and need not all be used.
    """
    return dump_tilings(tilings.count_tilings(body["region"], body["patches"]), language)
