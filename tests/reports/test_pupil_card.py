"""A card's sentences are checked against its own pictures, as a child would check them."""

import random
import re
from dataclasses import replace
from functools import cache
from html import unescape

import pytest

from bench import children
from bench.feedback import a_pupil, graded
from patchwork_doodle import Deal, Rules
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.reports.report import render_card
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.grid import board_of, cells_of, components, rectangle
from patchwork_doodle.rules.patches import CARDS, START_DECK
from patchwork_doodle.rules.placements import find_pose
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.shapes import free_shape, orientations, shape_text, trim

HIGHLIGHT = "#ee8866"


def html_of(result, language="en"):
    return render_card(result, language).split("<main>")[1]


def words(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", html)).split())


def fills(svg):
    """The cells of each coloured piece of a picture."""
    paths = re.findall(r'<path d="([^"]*z)" fill="(#(?!fff)\w+)"/>', svg)
    corners = ((re.findall(r"M(\d+) (\d+)", path), colour) for path, colour in paths)
    return [
        (board_of((int(y) // 30, int(x) // 30) for x, y in cells), colour)
        for cells, colour in corners
    ]


def coloured(svg, colour=None):
    return sum(cells for cells, each in fills(svg) if colour in (None, each))


def frame(svg, name):
    box = re.search(rf'class="{name}"><rect x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"', svg)
    column, row, width, height = (int(number) // 30 for number in box.groups())
    return row, column, height, width


def picture(html, after):
    return re.search(rf'{after}">.*?(<svg.*?</svg>)', html, re.S)[1]


def sentences(html):
    """Each sentence, and the pictures beside it with their captions."""
    for block in re.findall(
        r'class="sentence">(.*?)(?=class="sentence"|class="sums"|$)', html, re.S
    ):
        figures = re.findall(r"<figure>(<svg.*?</svg>)(?:<figcaption>(.*?)<)?", block)
        yield words(block.split("</p>")[0]), figures


def result_of(lesson, **work):
    return graded(lesson, [work]).results[0]


@cache
def a_class(seed):
    """Every third class plays a short game."""
    chance = random.Random(seed)
    lesson = (children.variant_lesson if seed % 2 else children.base_lesson)(chance)
    if seed % 3 == 2 and lesson.deal.cards:
        lesson = replace(lesson, deal=Deal(lesson.deal.cards[: chance.choice([10, 15, 17])]))
    papers = [a_pupil(lesson, chance)[0] for _ in range(12)]
    works = [{"sheet": paper.sheet(), "claimed": paper.sums()} for paper in papers]
    return [html_of(result) for result in graded(lesson, works).results]


def is_scored_area(card, figures, round, height, width):
    svg = picture(card, f"sum round_{round}")
    area = frame(svg, "area")
    return area[2:] == (height, width) and not rectangle(*area) & ~coloured(svg)


def covers_with_patches(card, figures, round, count, height, width):
    svg = picture(card, f"sum round_{round}")
    inside = [cells for cells, _ in fills(svg) if cells & rectangle(*frame(svg, "area"))]
    return is_scored_area(card, figures, round, height, width) and len(inside) == count


def is_the_card(card, figures, turn, *, is_mirrored):
    printed, own = (coloured(svg) for svg, _ in figures)
    pose = find_pose(replace(CARDS["P1"], shape=printed), cells_of(own))
    return printed != own and pose.mirrored == is_mirrored and has_badge(card, turn, own)


def has_badge(card, turn, shape):
    """Whether the turn's number lies on a patch of that shape in the quilt."""
    quilt = picture(card, "quilt")
    x, y = re.search(rf'<circle cx="(\d+)" cy="(\d+)"[^>]*/><text[^>]*>{turn}<', quilt).groups()
    cell = board_of([(int(y) // 30, int(x) // 30)])
    return any(cells & cell and trim(cells) == shape for cells, _ in fills(quilt))


def is_nearly_a_square(card, figures, side, row):
    svg = figures[0][0]
    target, quilt = frame(svg, "target"), coloured(picture(card, "quilt"))
    holes = rectangle(*target) & ~quilt
    is_shown = target[2:] == (side, side) and holes == coloured(svg, HIGHLIGHT)
    return is_shown and cells_of(holes)[0][0] + 1 == row


def has_sizes(card, figures, size, drawn):
    sizes = [coloured(svg).bit_count() for svg, _ in figures]
    return (sizes[0], sizes[-1]) == (size, drawn)


def has_another_shape(card, figures):
    shapes = [coloured(svg) for svg, _ in figures]
    is_other = free_shape(shapes[0]) != free_shape(shapes[-1])
    return is_other and shapes[0].bit_count() == shapes[-1].bit_count()


CHECKS = {
    r"round (\d) you had filled a \w+ of (\d)×(\d)": is_scored_area,
    r"round (\d) you had fitted (\d+) patches .* (\d)×(\d)": covers_with_patches,
    r"its cells: in round (\d), (\d)×(\d) =": is_scored_area,
    r"turn it, as in turn (\d+)": lambda *seen: is_the_card(*seen, is_mirrored=False),
    r"mirror image, as in turn (\d+)": lambda *seen: is_the_card(*seen, is_mirrored=True),
    r"square of (\d)×\d: .* in row (\d)": is_nearly_a_square,
    r"This patch has (\d+) cells, and you coloured (\d+)": has_sizes,
    r"the shape is not the one on the card": has_another_shape,
    r"found all (\d+) white": lambda card, _, count: (
        81 - coloured(picture(card, "quilt")).bit_count() == count
    ),
    r"lay in (\d+) separate": lambda card, _, count: (
        len(components(coloured(picture(card, "sum round_1")))) == count
    ),
    r"You passed when": lambda _, figures: len(components(coloured(figures[0][0], HIGHLIGHT))) == 1,
}


@pytest.mark.parametrize("pattern", CHECKS)
def test_each_sentence_is_true_of_the_picture_beside_it(pattern):
    checked = 0
    for card in (card for seed in range(9) for card in a_class(seed)):
        for sentence, figures in sentences(card):
            if found := re.search(pattern, sentence, re.I):
                assert CHECKS[pattern](card, figures, *map(int, found.groups())), sentence
                checked += 1
    assert checked


def shown_for_a_fault(lesson, turns, **more):
    """The captions and shapes beside the one fault of a game."""
    card = html_of(result_of(lesson, turns=turns + [{}] * (18 - len(turns)), **more))
    figures = next(figures for sentence, figures in sentences(card) if "Look at" in sentence)
    return [(caption, coloured(svg)) for svg, caption in figures]


def less_a_cell(shape):
    return [list(cell) for cell in cells_of(shape)[1:]]


def test_a_card_is_turned_to_lie_like_the_faulty_patch():
    lesson = children.Lesson(Deal.from_cards(["####/#..."] * 18))
    for lying in orientations(lesson.deal.cards[0].shape):
        extra = next(
            cell for cell in [(0, 0), (0, 1), (1, 0), (1, 1)] if cell not in cells_of(lying)
        )
        cells = [list(cell) for cell in (*cells_of(lying), extra)]
        (caption, card), (_, own) = shown_for_a_fault(lesson, [{"cells": cells}])
        assert (caption, card.bit_count(), own) == ("The card", 5, board_of(map(tuple, cells)))
        assert not card & ~own


def test_a_teams_fault_is_shown_beside_that_players_card():
    lesson = children.Lesson(Deal.from_seed("team"), Rules(mode="team"))
    shape = lesson.deal.cards[3].shape
    shown = shown_for_a_fault(lesson, [{"cells": less_a_cell(shape), "player": 4}])
    assert free_shape(shown[0][1]) == free_shape(shape) != free_shape(lesson.deal.cards[0].shape)


def test_a_fault_with_a_neighbour_is_shown_beside_the_neighbours():
    rules = Rules(mode="table", actions=("neighbour",))
    lesson = children.Lesson(Deal.from_seed("table", mode="table"), rules)
    neighbours = offers_by_card(lesson.deal, "table")[0].neighbours
    *cards, _ = shown_for_a_fault(lesson, [{"cells": [[0, 0], [5, 5]], "actions": ["neighbour"]}])
    expected = {("Neighbour card", free_shape(card.shape)) for card in neighbours}
    assert {(caption, free_shape(shape)) for caption, shape in cards} == expected


def test_a_bad_cut_is_shown_beside_a_piece_that_a_cut_can_give():
    lesson = children.Lesson(Deal.from_cards(["###/###"] * 18), Rules(actions=("cut",)))
    turn = {"cells": [[0, 0], [0, 1], [1, 0]], "actions": ["cut"]}
    (caption, piece), _ = shown_for_a_fault(lesson, [turn])
    assert (caption, trim(piece)) == ("The card, cut", rectangle(0, 0, 2, 2))
    assert trim(piece) in cut_pieces(lesson.deal.cards[0].shape, "full")


def test_a_faulty_start_patch_is_shown_beside_its_card():
    lesson, shape = children.Lesson(Deal.from_seed("start"), start_patches=True), CARDS["S3"].shape
    shown = shown_for_a_fault(lesson, [], start={"patch": "S3", "cells": less_a_cell(shape)})
    assert (shown[0][0], free_shape(shown[0][1])) == ("Start patch", free_shape(shape))


@pytest.mark.parametrize("card", START_DECK, ids=lambda card: card.name)
def test_a_start_patch_that_is_no_card_is_shown_beside_one_that_it_nearly_is(card):
    lesson = children.Lesson(Deal.from_seed("start"), start_patches=True)
    cells = cells_of(card.shape)
    below = (cells[-1][0] + 1, cells[-1][1])
    drawn = board_of([*cells, below])
    start = {"patch": shape_text(drawn), "cells": [list(cell) for cell in cells_of(drawn)]}
    (caption, shown), (_, own) = shown_for_a_fault(lesson, [], start=start)
    assert (caption, own) == ("Start patch", drawn)
    one_cell_less = {free_shape(trim(drawn & ~board_of([cell]))) for cell in cells_of(drawn)}
    assert free_shape(shown) in one_cell_less


def test_a_short_game_has_one_total_even_if_the_pupil_scored_the_cut_off_round():
    lesson = children.Lesson(Deal(Deal.from_seed("short").cards[:10]))
    paper = children.play(lesson, random.Random(1))
    sums = paper.sums()
    own = sums | {"round_scores": [*sums["round_scores"], 25], "total": sums["total"] + 25}
    text = words(html_of(result_of(lesson, sheet=paper.sheet(), claimed=own))).replace("−", "-")
    assert text.endswith(
        f"Total {sums['round_scores'][0]} - {sums['empty_cells']} = {sums['total']}"
    )


LESSON = children.Lesson(Deal.from_seed("colours"))
PAPER = children.play(LESSON, random.Random(1))


def labelled(labels):
    """The result for PAPER, had each patch been given the next of these labels."""
    result = result_of(LESSON, sheet=PAPER.sheet(), claimed=PAPER.sums())
    turns = enumerate(PAPER.turns)
    sheet = Sheet.of({cell: labels[n % len(labels)] for n, turn in turns for cell in turn.cells})
    return replace(result, submission=replace(result.submission, work=sheet))


def test_a_coloured_sheet_keeps_its_colours_and_has_only_the_numbers_that_a_sentence_names():
    card = html_of(labelled(["Rosso", "blu", "yellow", "#00FF7F", "viola"]))
    quilt = picture(card, "quilt")
    colours = {"#e6194b", "#4363d8", "#ffe119", "#00ff7f", "#911eb4"}
    assert {colour[:7] for _, colour in fills(quilt)} == colours
    assert re.findall(r">([^<]*)</text>", quilt) == re.findall(r"in turn (\d+)", words(card))


def test_labels_stay_text():
    card = html_of(labelled(["<b>", '#123456"/><script>', "&"]))
    assert "&lt;b&gt;" in card
    assert not re.search("<b>|<script", card)


@pytest.mark.parametrize(
    ("language", "said"), [("en", "end of rounds 1 and 2."), ("it", "fine dei round 1 e 2.")]
)
def test_unknown_rounds_are_explained_and_have_no_picture(language, said):
    result = labelled(["rosso", "blu", "verde"])
    finding = replace(result.finding, round_ends=(None, None, result.finding.grid))
    rounds = (None, None, result.rounds[2])
    card = html_of(replace(result, finding=finding, rounds=rounds, total=None, claims=()), language)
    assert said in words(card)
    assert re.findall(r'class="sum (\w+)', card) == ["round_3", "empty_cells"]
