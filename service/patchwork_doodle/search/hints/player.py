"""Choosing the next turn."""

from dataclasses import dataclass

import numpy as np

from patchwork_doodle.locales import Language, Phrase
from patchwork_doodle.rules.cuts import MAX_CUTS
from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND, TurnAction
from patchwork_doodle.rules.scoring import Area
from patchwork_doodle.search.hints import kits
from patchwork_doodle.search.hints.boards import cells_in
from patchwork_doodle.search.hints.lookahead import Step, weigh
from patchwork_doodle.search.hints.moves import EVERY_PLACEMENT, list_moves
from patchwork_doodle.search.hints.network import POINT, trained_network
from patchwork_doodle.search.hints.player_view import PlayerView, player_view
from patchwork_doodle.search.hints.reasons import directions, find_reason, which_neighbour

_WIDTH = 64
_UNSEEN_STEPS = (Step(keep=8, width=12),)
_TEAM_STEPS = (Step(8, 10), Step(2, 8), Step(2, 6), Step(1, 6), Step(1, 6))
_TABLE_STEPS = (Step(8, 12), Step(2, 8), Step(1, 6))
# The network was trained without `neighbour`. So using it is charged this much for each turn left.
_NEIGHBOUR_WORTH = POINT // 2


@dataclass(frozen=True, slots=True)
class Hint:
    turn: Turn
    reason: Phrase
    neighbour: Phrase | None = None

    @property
    def area(self) -> Area | None:
        """The square or rectangle that the reason speaks of, if any."""
        area = self.reason.facts.get("area")
        return area if isinstance(area, Area) else None

    def explain(self, language: Language = "en") -> str:
        """For a child: any action to take besides drawing the patch, then the reason."""
        phrases = (*directions(self.turn, self.neighbour), self.reason)
        return " ".join(phrase.say(language) for phrase in phrases)


def hint(game: Game) -> Hint:
    """A good next turn, chosen from what the player can see. The game must have an `offer`."""
    if (offer := game.offer) is None:
        raise PatchworkError("There is no turn to hint at: the game is over, or its card unknown.")
    turn = _best_turn(player_view(game, offer))
    return Hint(turn, find_reason(game, turn), which_neighbour(game, turn))


def _best_turn(seen: PlayerView) -> Turn:
    turns_left = TURN_COUNT - seen.positions.turns_played
    width = _WIDTH if turns_left > 1 else EVERY_PLACEMENT
    moves = list_moves(seen.positions, seen.cards, width, MAX_CUTS)
    takes_neighbour = np.array([bool(choice.actions) for choice in seen.choices])
    costs = takes_neighbour[moves.source] * _NEIGHBOUR_WORTH * (turns_left - 1)
    (best,), _ = weigh(trained_network(), moves, np.zeros_like(costs), _steps(seen), costs)

    choice, drawn = seen.choices[moves.source[best]], moves.drawn[best]
    cuts: list[TurnAction] = ["cut"] * moves.cuts[best]
    cells = cells_in(drawn & ~seen.positions.boards[0], seen.view)
    return Turn(
        cells=cells,
        actions=(*choice.actions, *cuts) if cells else (),
        shade=cells_in(moves.after.boards[best] & ~drawn, seen.view),
        player=choice.player,
    )


def _steps(seen: PlayerView) -> tuple[Step, ...]:
    """How far to look ahead: one turn if the next cards are unknown, more if they lie face up."""
    positions = seen.positions
    left_in_round = -(positions.turns_played + 1) % TURNS_PER_ROUND
    face_up_turns = min(left_in_round, positions.face_up.shape[1])
    if face_up_turns and positions.setting.rules.mode == "team":
        return _TEAM_STEPS[:face_up_turns]
    first, *further = _TABLE_STEPS[:face_up_turns] or _UNSEEN_STEPS
    if kits.uses("cut")[positions.kits].any():  # the pieces double the moves of each card
        first = first._replace(keep=first.keep // 2)
    return first, *further
