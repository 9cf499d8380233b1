"""Plays a whole game through the generated Python client, and has it graded."""

import sys

from referee import Client
from referee.api.games import create_deal, replay_game
from referee.api.grading import grade_class
from referee.api.moves import list_placements
from referee.models import (
    DealRequest,
    GameRecord,
    GradeRequest,
    PlacementListRequest,
    Submission,
    Turn,
)

with Client(sys.argv[1], raise_on_unexpected_status=True) as client:
    deal = create_deal.sync(client=client, body=DealRequest(seed="generated")).deal
    record = GameRecord(deal=deal, turns=[])
    while (game := replay_game.sync(client=client, body=record)).next_:
        assert game.legal, game.violations
        question = PlacementListRequest(grid=game.grid, patch=game.next_.patches[0])
        placements = list_placements.sync(client=client, body=question).placements
        record.turns.append(Turn(cells=placements[0].cells) if placements else Turn())

    request = GradeRequest(deal=deal, submissions=[Submission(id="Robot", turns=record.turns)])
    (result,) = grade_class.sync(client=client, body=request).results
    assert result.total == game.total
    print(game.turns_played, result.verdict)
