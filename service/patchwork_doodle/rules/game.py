"""A game in progress. It never changes: playing a turn returns the next position."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from patchwork_doodle.rules.actions import spend, uses_left
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError, MalformedInputError, Violation, in_turn
from patchwork_doodle.rules.grid import Cell, Grid, board_of, count_empty, parse_cells
from patchwork_doodle.rules.options import (
    ACTIONS_BY_MODE,
    BASE_RULES,
    ROUND_ENDS,
    TURN_ACTIONS,
    TURN_COUNT,
    TURNS_PER_ROUND,
    Action,
    Rules,
    TurnAction,
    require_choice,
    require_list,
)
from patchwork_doodle.rules.patches import Patch, PatchLike
from patchwork_doodle.rules.placements import draw, fits, place, shade
from patchwork_doodle.rules.schedule import Offer, Schedule, lay_out
from patchwork_doodle.rules.scoring import RoundScore, game_total, score_round

SEATS = tuple(range(1, TURNS_PER_ROUND + 1))
_BLANK = Grid()


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn as it is written down. With no `cells` it is a pass."""

    cells: Sequence[Cell] = ()
    actions: Sequence[TurnAction] = ()
    shade: Sequence[Cell] = ()
    player: int | None = None


@dataclass(frozen=True, slots=True)
class Game:
    """A position reached by legal turns. Make one with `begin`, and move on with `play`."""

    rules: Rules
    schedule: Schedule = field(repr=False)
    grid: Grid = _BLANK
    turns_played: int = 0
    actions_used: tuple[Action, ...] = ()
    rounds: tuple[RoundScore, ...] = ()
    seats_left: tuple[int, ...] = SEATS

    @classmethod
    def begin(cls, deal: Deal, rules: Rules = BASE_RULES) -> Self:
        if not (isinstance(deal, Deal) and isinstance(rules, Rules)):
            raise MalformedInputError("A game begins with a `Deal`, and any `Rules`.")
        return cls(rules, lay_out(deal, rules.mode))

    def with_start(self, patch: PatchLike, cells: Sequence[Cell]) -> Self:
        """The game with its start patch drawn. Raises `IllegalMoveError`."""
        grid, faults = place(self.grid, Patch.parse(patch), parse_cells(cells))
        if self.grid or self.turns_played:
            faults.append(Violation("action_not_allowed", variant="late_start"))
        if faults:
            raise IllegalMoveError(faults)
        return replace(self, grid=Grid(grid))

    def play(self, turn: Turn) -> "Game":
        """The position after the turn. Raises `IllegalMoveError` with all of the turn's faults."""
        try:
            if faults := check_turn(self, turn):
                raise IllegalMoveError(faults)
            return push(self, turn)
        except (AttributeError, TypeError, ValueError):
            _require_well_formed(turn)  # only now, since it would slow every replay
            raise

    @property
    def finished(self) -> bool:
        return self.turns_played == TURN_COUNT

    @property
    def empty_cells(self) -> int:
        return count_empty(self.grid)

    @property
    def total(self) -> int | None:
        """None until the game is finished."""
        if not self.finished:
            return None
        return game_total((result.score for result in self.rounds), self.empty_cells)

    @property
    def offer(self) -> Offer | None:
        """The next turn's cards (a team's in the order of `seats_left`), if there are any."""
        if self.turns_played >= len(self.schedule.offers):
            return None
        offer = self.schedule.offers[self.turns_played]
        if self.rules.mode != "team":
            return offer
        hand = enumerate(offer.patches, start=1)
        return Offer(tuple(card for seat, card in hand if seat in self.seats_left))

    @property
    def must_pass(self) -> bool:
        """Whether no card on offer fits anywhere, actions aside."""
        offer = self.offer
        return offer is not None and not any(fits(self.grid, card.shape) for card in offer.patches)

    @property
    def actions_left(self) -> tuple[Action, ...]:
        """The actions of this game that are not crossed off."""
        return tuple(
            action
            for action in self.rules.actions
            if action not in self.actions_used and action in ACTIONS_BY_MODE[self.rules.mode]
        )

    def uses_left(self, action: Action) -> int:
        """How often the action could still be used, counting `repeat`."""
        if action not in ACTIONS_BY_MODE[self.rules.mode]:
            return 0
        return uses_left(action, self.rules.actions, self.actions_used)


def check_turn(game: Game, turn: Turn) -> tuple[Violation, ...]:
    """All that is wrong with the turn as the game's next."""
    number = game.turns_played + 1
    if number > len(game.schedule.offers):
        return game.schedule.violations or (_beyond_the_deal(number),)
    faults: list[Violation] = []
    if game.rules.mode == "team":
        faults += _check_seat(game, seat_of(game, turn))
    if turn.actions or turn.shade:
        faults += spend(crossing_order(turn), game.rules.actions, game.actions_used)[1]
        if "neighbour" in turn.actions:
            faults += _check_neighbour(game, turn)
    drawn = 0
    if turn.cells:
        cards, cut_count = cards_for(game, turn), turn.actions.count("cut")
        drawn, cell_faults = draw(game.grid, cards, turn.cells, cut_count, game.rules.cut)
        faults += cell_faults
    if turn.shade:
        faults += shade(game.grid | drawn, turn.shade)[1]
    return in_turn(number, faults) if faults else ()


def push(game: Game, turn: Turn) -> Game:
    """The position after the turn, legal or not: a grader carries on where a referee stops."""
    rules, number = game.rules, game.turns_played + 1
    grid = game.grid | board_of(turn.cells)
    used, rounds, seats_left = game.actions_used, game.rounds, game.seats_left
    if turn.actions or turn.shade:
        grid |= board_of(turn.shade)
        used = spend(crossing_order(turn), rules.actions, used)[0]
    if number in ROUND_ENDS:
        rounds += (score_round(grid, rules.scoring),)
        seats_left = SEATS
    elif rules.mode == "team":
        seat = seat_of(game, turn)
        seats_left = tuple(other for other in seats_left if other != seat)
    return Game(rules, game.schedule, Grid(grid), number, used, rounds, seats_left)


def seat_of(game: Game, turn: Turn) -> int:
    """Whose card a team's turn draws: the player named, or else the lowest seat yet to play."""
    return game.seats_left[0] if turn.player is None else turn.player


def cards_for(game: Game, turn: Turn) -> tuple[Patch, ...]:
    """The cards that the game's next turn may draw from, given its player and its actions."""
    offer = game.schedule.offers[game.turns_played]
    if "neighbour" in turn.actions:
        return offer.neighbours
    if game.rules.mode == "team":
        seat = seat_of(game, turn)
        return offer.patches[seat - 1 : seat]
    return offer.patches


def crossing_order(turn: Turn) -> list[Action]:
    """The actions that a turn uses, as they are crossed off: neighbour, cuts, then shades."""
    for action in turn.actions:
        require_choice(action, TURN_ACTIONS)
    order: list[Action] = [*sorted(turn.actions, key=lambda action: action != "neighbour")]
    order += ["shade"] * len(turn.shade)
    return order


def _require_well_formed(turn: Turn) -> None:
    if not isinstance(turn, Turn):
        raise MalformedInputError("A move is a `Turn`.")
    parse_cells(turn.cells)
    parse_cells(turn.shade)
    require_list(turn.actions, "actions")


def _check_seat(game: Game, seat: int) -> list[Violation]:
    require_choice(seat, SEATS)
    if seat not in game.seats_left:
        return [Violation("player_repeated", facts={"player": seat})]
    if seat > len(game.schedule.offers[game.turns_played].patches):
        return [Violation("bad_deal", variant="seat", facts={"player": seat})]
    return []


def _check_neighbour(game: Game, turn: Turn) -> list[Violation]:
    if "neighbour" not in ACTIONS_BY_MODE[game.rules.mode]:
        reason = "no_circle"
    elif game.turns_played == TURN_COUNT - 1:
        reason = "last_turn"
    elif not cards_for(game, turn):
        reason = "only_card"
    elif turn.actions.count("neighbour") > 1:
        reason = "twice"
    else:
        return []
    return [Violation("no_neighbour", variant=reason)]


def _beyond_the_deal(turn_number: int) -> Violation:
    variant = "game_over" if turn_number > TURN_COUNT else "no_card"
    return Violation("bad_deal", turn_number=turn_number, variant=variant)
