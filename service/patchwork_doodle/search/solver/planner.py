"""Shares the search's budget among the ambitions, and works out the upper bound that is left."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from patchwork_doodle.search.solver.best import Best
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.layouts import Ambition, Atlas, Layout
from patchwork_doodle.search.solver.position import Position
from patchwork_doodle.search.solver.proofs import Case, Proofs

FIRST_WIDTH = 200
WIDENING = 4
MAX_WIDTH = 50_000
# Added to the steps that each front has spent, so that the first few get more before others start.
FRONT_FEE = 24_000


@dataclass(slots=True)
class Front:
    """The work on one ambition: the layouts being searched, and those not yet looked at."""

    unseen: Iterator[Layout | None] | None  # None once every layout has been taken up
    cases: list[Case] = field(default_factory=list)
    set_aside: list[Case] = field(default_factory=list)  # not refuted; no wider beam would help
    spent: int = 0


@dataclass(slots=True)
class Queue:
    """Ambitions, the most promising first. The nth gets about 1/n as many steps as the first."""

    ambitions: list[Ambition]
    spent: int = 0


class Planner:
    """Searches the ambitions from the highest total down.

    Those made only of squares are few and often the best, so they have their own queue.
    """

    def __init__(self, position: Position, budget: StepBudget) -> None:
        self._position, self._budget = position, budget
        budget.spent += len(position.table) // 8 + (1 << len(position.slots)) // 200  # its tables
        self._atlas = Atlas(position, budget)
        self.best = Best(position, budget)
        self._proofs = Proofs(position, self._atlas, self.best, budget)
        self._ambitions = self._atlas.ambitions()
        self._most_by_size = self._ambitions[0].base + position.most_cells
        self._fronts: dict[Ambition, Front] = {}
        # Cuts and neighbours multiply the moves, so their beams start a size narrower.
        has_many_moves = position.start.cuts or position.start.neighbours
        self._first_width = FIRST_WIDTH // WIDENING if has_many_moves else FIRST_WIDTH
        self._squares, self._oblongs = Queue([]), Queue([])

    def run(self, rival: int) -> None:
        """Search until the steps run out, or until no game is left that could beat `rival`."""
        queued_at = None
        while self._budget.left > 0:
            if queued_at != self.best.total:
                queued_at = self.best.total
                self._fill_queues()
            queues = [it for it in (self._squares, self._oblongs) if it.ambitions]
            if not queues or self._cannot_beat(rival, queues):
                return
            queue = min(queues, key=lambda it: it.spent)
            before = self._budget.spent
            ambition = self._choose(queue)
            front = self._fronts[ambition]
            self._advance(ambition, front)
            front.spent += self._budget.spent - before
            queue.spent += self._budget.spent - before
            if not self._is_open(ambition):
                queue.ambitions.remove(ambition)

    def upper_bound(self) -> int:
        """The most that any ambition might still reach."""
        if not self._position.table.is_complete:
            return self._most_by_size  # a move that was left out might undo any refutation
        bound = self.best.total
        for ambition in self._ambitions:
            front = self._fronts.get(ambition)
            if front is None or front.unseen:
                return max(bound, ambition.base + self._position.most_cells)
            for case in front.cases + front.set_aside:
                bound = max(bound, ambition.base + self._proofs.most_cells(case))
        return bound

    def _fill_queues(self) -> None:
        least = self.best.total - self._position.most_cells
        self._ambitions = [ambition for ambition in self._ambitions if ambition.base > least]
        self._budget.spent += 10 + len(self._ambitions)
        still_open = list(filter(self._is_open, self._ambitions))
        self._squares.ambitions = [it for it in still_open if it.is_square]
        self._oblongs.ambitions = [it for it in still_open if not it.is_square]

    def _cannot_beat(self, rival: int, queues: list[Queue]) -> bool:
        highest = max(queue.ambitions[0].base for queue in queues) + self._position.most_cells
        return highest <= rival and self.upper_bound() <= rival

    def _is_open(self, ambition: Ambition) -> bool:
        front = self._fronts.get(ambition)
        return front is None or bool(front.unseen or front.cases)

    def _choose(self, queue: Queue) -> Ambition:
        """The open ambition that has had the smallest part of its share of the steps."""
        prices = {}
        for rank, ambition in enumerate(queue.ambitions, start=1):
            if ambition not in self._fronts:
                layouts = self._atlas.layouts(ambition, self._proofs.is_possible)
                self._fronts[ambition] = Front(layouts)
            prices[ambition] = (self._fronts[ambition].spent + FRONT_FEE) * rank
            if not self._fronts[ambition].spent:
                break
        self._budget.spent += 15 + len(prices)
        return min(prices, key=prices.__getitem__)

    def _advance(self, ambition: Ambition, front: Front) -> None:
        """Starts a new layout, or widens the beam on an old one, whichever has had fewer steps."""
        fee = 4 * self._first_width  # a beam has a cost of its own, however narrow it is
        widths = [case.width for case in front.cases] + ([0] if front.unseen else [])
        prices = [(width + fee) * (rank + 3) for rank, width in enumerate(widths)]
        self._budget.spent += len(prices) // 4
        rank = prices.index(min(prices))
        if rank == len(front.cases) and not self._take_up_layout(front):
            return
        case = front.cases[rank]
        can_widen = self._proofs.examine(case, ambition.base)
        if ambition.base + self._proofs.most_cells(case) <= self.best.total:
            del front.cases[rank]
        elif can_widen and case.width < MAX_WIDTH:
            case.width = min(case.width * WIDENING, MAX_WIDTH)
        else:
            front.set_aside.append(front.cases.pop(rank))

    def _take_up_layout(self, front: Front) -> bool:
        stop = self._budget.spent + FRONT_FEE
        for layout in front.unseen or ():
            if layout:
                front.cases.append(self._proofs.open_case(layout, self._first_width))
                return True
            if self._budget.spent > stop:
                return False
        front.unseen = None
        return False
