"""Lists the candidates: groups of cells that may be one patch, each with a turn and a cost."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.evidence import Evidence, is_number
from patchwork_doodle.grading.reading.turn_shapes import SHADE, START_TURN, TurnShapes, Uses
from patchwork_doodle.grading.submissions import STAR, START, UNLABELLED
from patchwork_doodle.rules.grid import STRIDE, Bitboard, bit_indices, components, grow
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.rules.shapes import Shape, trim
from patchwork_doodle.search.nodes import NodeBudget

_CANDIDATES_PER_NODE = 16  # setting up is charged in nodes too, so that no deal escapes the budget


class Candidate(NamedTuple):
    """A guess that these cells are a turn's patch, or a cell that it shaded."""

    cost: int
    board: Bitboard
    turn: int
    uses: Uses = ()
    kind: Literal["patch", "faulty", "shade"] = "patch"


class CandidateSource:
    """Finds the candidates that one `Evidence` allows.

    A patch's cells have one label. It may also include unlabelled cells, and a lone number: one
    that the child wrote in a single cell of a coloured patch.

    A region is a group of touching cells with one label. A cell's mates are the cells that may be
    in one patch with it. A zone is a group of cells that no patch can reach out of.
    """

    def __init__(self, evidence: Evidence, turn_shapes: TurnShapes) -> None:
        self.evidence, self.turn_shapes = evidence, turn_shapes
        labels = dict(evidence.sheet.labels)
        self._unlabelled = labels.pop(UNLABELLED, 0)
        self.starred = sum(cells for label, cells in labels.items() if label.endswith(STAR))
        self._numbered = sum(cells for label, cells in labels.items() if is_number(label))
        has_colours = any(turn_shapes.is_plain(label) and not is_number(label) for label in labels)
        lone = [cells for label, cells in labels.items() if has_colours and is_number(label)]
        self._lone = sum(cells for cells in lone if _apart(cells))

        self._turns: dict[int, Collection[int]] = {}
        self._with_known_turns = 0
        self._regions: dict[int, Bitboard] = {}
        self._mates = dict.fromkeys(
            bit_indices(self._unlabelled), evidence.sheet.grid ^ self.starred
        )
        groups = components(self._unlabelled | self._lone)
        for label, cells in labels.items():
            groups += self._add_label(label, cells)
        self.zones = sorted(_merged(groups), key=int.bit_count)
        self.ranks = {
            index: rank for rank, cells in enumerate(evidence.order) for index in bit_indices(cells)
        }

    def _add_label(self, label: str, cells: Bitboard) -> list[Bitboard]:
        """Returns the groups of cells that the label ties together."""
        indices = list(bit_indices(cells))
        if turns := [START_TURN] if label == START else self.evidence.turns.get(label):
            self._with_known_turns |= cells
            self._turns |= dict.fromkeys(indices, turns)
        if cells & self.starred:
            self._mates |= {index: 1 << index for index in indices}
            return [1 << index for index in indices]
        if cells & self._lone:
            colours = self.evidence.sheet.grid & ~self._numbered & ~self.starred
            self._mates |= {index: colours | 1 << index for index in indices}
            return [1 << index for index in indices]
        mates = cells | self._unlabelled | (0 if cells & self._numbered else self._lone)
        self._mates |= dict.fromkeys(indices, mates)
        groups = [group for group in components(mates) if group & cells]
        for group in groups:
            self._regions |= dict.fromkeys(bit_indices(group & cells), group & cells)
        # A faulty patch may be in two parts, if nothing else has its label.
        is_one_zone = len(indices) <= self.turn_shapes.largest + 2 or self.evidence.kind == "rounds"
        return [*groups, cells] if is_one_zone else groups

    def mates(self, board: Bitboard) -> Bitboard:
        """The cells that may be in one patch with all of these."""
        mates = -1
        for index in bit_indices(board):
            mates &= self._mates[index]
        return mates

    def rank(self, board: Bitboard) -> int | None:
        """The patch's place in the order of colouring, if that is known."""
        return min((self.ranks[at] for at in bit_indices(board) if at in self.ranks), default=None)

    def count_whole_regions(self) -> int:
        """How many regions may be a right patch as they stand, or with unlabelled cells."""
        loose = self._unlabelled | self._lone
        return sum(
            trim(region) in self.turn_shapes.turns_by_shape
            or (bool(grow(region) & loose) and region.bit_count() < self.turn_shapes.largest)
            for region in set(self._regions.values())
        )

    def is_mostly_one_region(self) -> bool:
        """Whether one region has three quarters of the cells, and more than four patches would."""
        largest = max(map(int.bit_count, self._regions.values()), default=0)
        cell_count = self.evidence.sheet.grid.bit_count()
        return largest > max(0.75 * cell_count, 4 * self.turn_shapes.largest)

    def right(self, budget: NodeBudget) -> Iterator[Candidate]:
        """Every patch that some turn could rightly have drawn, and every shaded cell."""
        # Bit n of `joins[step]` is set if cell n may be in one patch with cell n + step.
        joins = {
            step: sum(1 << at for at, mates in self._mates.items() if mates >> at + step & 1)
            for step in (1, STRIDE)
        }
        action_cost = self.evidence.action_cost
        budget.spend(len(self.turn_shapes.turns_by_shape) // _CANDIDATES_PER_NODE)
        for lying, turns_and_uses in self.turn_shapes.turns_by_shape.items():
            corners = self.evidence.sheet.grid & ~self.starred if lying == 1 else -1
            for offset, step in _joins_of(lying):
                corners &= joins[step] >> offset
            budget.spend(corners.bit_count() * len(turns_and_uses) // _CANDIDATES_PER_NODE)
            for board in (lying << corner for corner in bit_indices(corners)):
                if (cost := self._cost(board)) is None:
                    continue
                turns = self._turns_for(board)
                for turn, uses in turns_and_uses:
                    if turn in turns:
                        yield Candidate(cost + action_cost * len(uses), board, turn, uses)
                    elif (
                        turn
                        and not uses
                        and self.evidence.kind == "turns"
                        and board & self._numbered
                    ):
                        yield Candidate(cost + costs.WRONG_NUMBER, board, turn)
        yield from self._shades(action_cost)

    def faulty(self, board: Bitboard) -> Iterator[Candidate]:
        """These cells as the faulty patch of each turn that their label allows."""
        if (cost := self._cost(board)) is None:
            return
        for turn in self._turns_for(board):
            if turn in self.turn_shapes.cards and not self.turn_shapes.is_card(board, turn):
                yield Candidate(
                    cost + self.turn_shapes.fault_cost(board, turn), board, turn, kind="faulty"
                )

    def _shades(self, cost: int) -> Iterator[Candidate]:
        """The candidates for shaded cells.

        A cell with a star was shaded, even if the rules forbid it. A cell with a turn number was
        not.
        """
        kind, cells = self.evidence.kind, self.starred
        if SHADE in self.turn_shapes.allowed and self.turn_shapes.turn_count:
            cells |= self.evidence.sheet.grid & ~(
                self._numbered if kind in ("turns", "order") else 0
            )
        round_starts = range(1, self.turn_shapes.turn_count + 1, TURNS_PER_ROUND)
        for index in bit_indices(cells):
            cell, known = 1 << index, self._turns.get(index)
            if known and len(known) == 1:
                turns = [turn for turn in known if turn]
            elif index in self.ranks or kind == "outline":
                turns = [
                    self.turn_shapes.turn_count
                ]  # an order gives the real turn, once all is read
            else:
                turns = [turn for turn in round_starts if not known or turn in known]
            price, uses = (
                (0, ()) if cell & self.starred else (cost + (self._cost(cell) or 0), SHADE)
            )
            yield from (Candidate(price, cell, turn, uses, "shade") for turn in turns)

    def _cost(self, board: Bitboard) -> int | None:
        """The cost of taking the cells for one patch, or None if the labels rule that out."""
        if (self._unlabelled or self._lone) and board & ~self.mates(board):
            return None
        if self.evidence.kind == "taps":
            ranks = [self.ranks[index] for index in bit_indices(board)]
            if max(ranks) - min(ranks) >= len(ranks):
                return None
        labelled = board & ~self._unlabelled & ~self._lone
        if not labelled or self.evidence.kind == "rounds":
            return 0
        region = self._regions[_first(labelled)]
        # A region too large for one patch must hold several, so splitting it costs nothing.
        is_needless = region & ~board and region.bit_count() <= self.turn_shapes.largest + 1
        return costs.PART_OF_A_REGION if is_needless else 0

    def _turns_for(self, board: Bitboard) -> Collection[int]:
        known = board & self._with_known_turns
        return self._turns[_first(known)] if known else self.evidence.other_turns


def _first(board: Bitboard) -> int:
    return (board & -board).bit_length() - 1


def _apart(cells: Bitboard) -> bool:
    return not cells & (cells >> 1 | cells >> STRIDE)


def _merged(groups: list[Bitboard]) -> list[Bitboard]:
    """Groups that share a cell become one."""
    merged: list[Bitboard] = []
    for group in groups:
        touching = sum(other for other in merged if other & group)
        merged = [other for other in merged if not other & group] + [group | touching]
    return merged


@lru_cache(maxsize=4096)
def _joins_of(lying: Shape) -> tuple[tuple[int, int], ...]:
    """Each cell of the shape that has another to its right or below it, with the step there."""
    return tuple((at, step) for step in (1, STRIDE) for at in bit_indices(lying & lying >> step))
