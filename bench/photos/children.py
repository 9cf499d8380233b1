"""Made-up children: a game of any kind as it ends up on paper, perhaps with one mistake."""

from dataclasses import dataclass, field

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import FULL, board_of, cells_of, count_empty, grow
from patchwork_doodle.rules.options import MODES, ROUND_COUNT, SCORINGS, TURN_COUNT, Rules
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.scoring import game_total

FAULTS = ("too_few", "too_many", "misplaced", "overlap")
SLIPS = ("shifted", "swapped", "wrong_number", "some_unnumbered", "one_number_a_patch")
MISTAKES = (*FAULTS, *FAULTS, *SLIPS, "wrong_sum")


@dataclass
class Work:
    patches: list  # each a symbol and its cells, in the order of drawing
    sums: list
    unnumbered: set = field(default_factory=set)
    misnumbered: dict = field(default_factory=dict)

    @property
    def symbols(self):
        """What a perfect reader would give, by cell. Where two patches meet, the first's."""
        written = {cell: symbol for symbol, cells in reversed(self.patches) for cell in cells}
        return written | self.misnumbered | dict.fromkeys(self.unnumbered, "x")

    @property
    def rows(self):
        symbols = self.symbols
        rows = [[symbols.get((row, column), "0") for column in range(9)] for row in range(9)]
        return [[int(symbol) if symbol.isdigit() else symbol for symbol in row] for row in rows]


def any_assignment(rng):
    """Half are the base game."""
    seed = "".join(rng.choice([*"abcdefgh2345"], 6))
    if rng.random() < 0.5:
        return Assignment(seed=seed, grader_version="2")
    mode = str(rng.choice(MODES))
    actions = [name for name in ("shade", "cut", "neighbour", "repeat") if rng.random() < 0.6]
    rules = Rules(
        mode=mode,
        scoring=str(rng.choice(SCORINGS)),
        actions=tuple(name for name in actions if name != "neighbour" or mode == "table"),
    )
    return Assignment(seed=seed, rules=rules, start_patches=rng.random() < 0.4, grader_version="2")


def play(rng, assignment, turn_count=TURN_COUNT):
    """A legal game with the right sums. A team plays in the order of its cards."""
    game, patches = Game.begin(assignment.deal(0), assignment.rules), []
    if assignment.start_patches:
        start = _any(rng, START_DECK)
        patches.append(("S", cells_of(_snug(rng, 0, [start.shape]))))
        game = game.with_start(start, patches[0][1])
    offers = offers_by_card(assignment.deal(0), assignment.rules.mode)
    for number, offer in enumerate(offers[:turn_count], start=1):
        turn = _choose(rng, game, offer)
        game = game.play(turn)
        patches += [(str(number), turn.cells), (f"{number}*", turn.shade)]
    scores = [each.score for each in game.rounds]
    white = count_empty(game.grid)
    sums = [*scores, *[None] * (ROUND_COUNT - len(scores)), white, game_total(scores, white)]
    return Work([(symbol, [*cells]) for symbol, cells in patches if cells], sums)


def plant(rng, work, mistake):
    """Make the mistake in the work. The sums stay those of the game without it."""
    numbered = [index for index, (symbol, _) in enumerate(work.patches) if symbol.isdigit()]
    patches = [work.patches[index] for index in numbered]
    if mistake in FAULTS:
        _misdraw(rng, work, [cells for _, cells in patches if len(cells) > 2], mistake)
    elif mistake == "shifted":  # from some patch on, every number is one out
        first = int(rng.integers(1, len(numbered) - 1))
        step = -1 if int(patches[first][0]) - int(patches[first - 1][0]) > 1 else 1
        for index in numbered[first:]:
            symbol, cells = work.patches[index]
            work.patches[index] = str(int(symbol) + step), cells
            work.unnumbered |= set(cells if int(symbol) + step > TURN_COUNT else ())
    elif mistake == "swapped":
        at = int(rng.integers(len(numbered) - 1))
        (one, cells), (other, others) = patches[at : at + 2]
        work.patches[numbered[at]], work.patches[numbered[at + 1]] = (other, cells), (one, others)
    elif mistake == "wrong_number":
        symbol, cells = _any(rng, patches)
        work.misnumbered[_any(rng, cells)] = str(int(symbol) % TURN_COUNT + 1)
    elif mistake == "some_unnumbered":
        work.unnumbered = {_any(rng, _any(rng, patches)[1]) for _ in range(rng.integers(1, 6))}
    elif mistake == "one_number_a_patch":
        for _, cells in work.patches:
            work.unnumbered |= set(cells) - {_any(rng, cells)}
    else:
        at = _any(rng, [at for at, number in enumerate(work.sums) if number is not None])
        work.sums[at] += _any(rng, [1, 2, 10])


def _misdraw(rng, work, patches, mistake):
    white = FULL & ~board_of(work.symbols)
    cells = _any(rng, [each for each in patches if grow(board_of(each)) & white] or patches)
    beside = grow(board_of(cells)) & ~board_of(cells)
    if mistake != "too_many" or not beside & white:
        cells.remove(_any(rng, cells))
    if mistake == "overlap" and beside & ~white:
        cells.append(_any(rng, cells_of(beside & ~white)))
    elif mistake != "too_few" and beside & white:
        cells.append(_any(rng, cells_of(beside & white)))


def _choose(rng, game, offer):
    cards, actions = offer.patches, ()
    if offer.neighbours and game.uses_left("neighbour") and rng.random() < 0.15:
        cards, actions = offer.neighbours, ("neighbour",)
    board = _snug(rng, game.grid, [card.shape for card in cards])
    if not actions and game.uses_left("cut") and (not board or rng.random() < 0.05):
        pieces = sorted(cut_pieces(cards[0].shape, game.rules.cut))
        if cut := pieces and _snug(rng, game.grid, [_any(rng, pieces)]):
            board, actions = cut, ("cut",)
    if not board or rng.random() < 0.03:
        board, actions = 0, ()
    white = cells_of(FULL & ~game.grid & ~board)
    shades = white and not actions and game.uses_left("shade") and rng.random() < 0.15
    return Turn(cells_of(board), actions, (_any(rng, white),) if shades else ())


def _snug(rng, grid, shapes):
    """A placement with few white cells beside it, or 0."""
    boards = [board for shape in shapes for board in placement_boards(grid, shape)]
    gaps = [(grow(board) & ~grid & ~board).bit_count() for board in boards]
    return boards[(gaps + rng.random(len(gaps)) * 2.5).argmin()] if boards else 0


def _any(rng, things):
    return things[rng.integers(len(things))]
