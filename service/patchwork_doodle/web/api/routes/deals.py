from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.deals import Deal, deal_starts
from patchwork_doodle.rules.patches import DECK, START_DECK
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.deals import (
    CardListSchema,
    DealRequestSchema,
    SeededDealSchema,
    dump_card,
    new_seed,
)
from patchwork_doodle.schemas.records import dump_deal
from patchwork_doodle.web.api.operations import JsonBody, operation


@operation(
    "POST /v1/deals",
    tag="Games",
    takes=JsonBody(DealRequestSchema(), {"seed": "3B Monday", "start_count": 2}),
    answer=SeededDealSchema,
)
def create_deal(body: dict[str, Any], language: Language) -> Json:
    """Deal a game

    The same seed and options give the same deal on any machine, in every release.
    """
    seed = body.pop("seed", None) or new_seed()
    starts = deal_starts(seed, body.pop("start_count", 0))
    return {
        "seed": seed,
        "deal": dump_deal(Deal.from_seed(seed, **body)),
        "starts": [start.name for start in starts],
    }


@operation("GET /v1/cards", tag="Games", answer=CardListSchema)
def list_cards(body: None, language: Language) -> Json:
    """List the cards

    Wherever a card is taken, any other shape may be given instead.
    """
    return {"deck": list(map(dump_card, DECK)), "start_deck": list(map(dump_card, START_DECK))}
