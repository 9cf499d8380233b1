from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.reports import patches
from patchwork_doodle.reports.svg import SVG_MEDIA_TYPE
from patchwork_doodle.schemas.actions import (
    CutPictureRequestSchema,
    PatchPictureRequestSchema,
    cut_of,
)
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.exchange import Document


@operation(
    "POST /v1/pictures/patch",
    tag="Moves",
    takes=JsonBody(PatchPictureRequestSchema(), {"patch": "P15"}),
    documents=(SVG_MEDIA_TYPE,),
)
def draw_patch(body: dict[str, Any], language: Language) -> Document:
    """Draw a card

    An SVG picture of a card, or of any shape, such as an option's. A shape that is no patch is
    drawn as a crossed cell, and the picture's title says why.
    """
    return Document(patches.draw_patch(body["patch"], language).encode(), SVG_MEDIA_TYPE)


@operation(
    "POST /v1/pictures/cut",
    tag="Moves",
    takes=JsonBody(CutPictureRequestSchema(), {"patch": "P15", "axis": "vertical", "after": 0}),
    documents=(SVG_MEDIA_TYPE,),
)
def draw_cut(body: dict[str, Any], language: Language) -> Document:
    """Draw a cut

    An SVG picture of the pieces that a cut leaves, legal or not. Each lies where it did in the
    patch, with its own colour and outline. Without `show_answer`, only the line is drawn.
    """
    picture = patches.draw_patch(
        body["patch"], language, cut_of(body), show_answer=body["show_answer"]
    )
    return Document(picture.encode(), SVG_MEDIA_TYPE)
