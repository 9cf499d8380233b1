"""The cards, limits and defaults that are written into the teacher's pages for their scripts."""

from patchwork_doodle.assignments.links import BASE_ASSIGNMENT, Assignment
from patchwork_doodle.class_files import MAX_FILE_BYTES
from patchwork_doodle.grading.rubric import DEFAULT_BANDS
from patchwork_doodle.grading.submissions import MAX_COMMENT_LENGTH, MAX_PUPILS
from patchwork_doodle.locales import LANGUAGES, Phrase
from patchwork_doodle.rules.circles import CIRCLE_SIZES, DIE_FACES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND
from patchwork_doodle.rules.grid import rectangle, rows_of
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, ROUND_COUNT, SCORINGS, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import DECK, START_DECK
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.schemas.answers import Json, dump_area
from patchwork_doodle.schemas.assignments import dump_assignment
from patchwork_doodle.web.pages.cards import dump_card
from patchwork_doodle.web.pages.teacher.lesson_schema import MAX_FILES

# A 3×8 and a 4×5 rectangle that overlap, so that each way of scoring picks a different area.
_EXAMPLE_GRID = rectangle(0, 0, 3, 8) | rectangle(0, 0, 4, 5)


def describe_game() -> Json:
    """For any page that shows the deck or lets a teacher choose the rules."""
    examples = {scoring: score_round(_EXAMPLE_GRID, scoring) for scoring in SCORINGS}
    return {
        "deck": [dump_card(card) for card in DECK],
        "start_deck": [dump_card(card) for card in START_DECK],
        "round_count": ROUND_COUNT,
        "turns_per_round": TURNS_PER_ROUND,
        "rolls_per_round": ROLLS_PER_ROUND,
        "die_faces": DIE_FACES,
        "circle_sizes": CIRCLE_SIZES,
        "actions_by_mode": ACTIONS_BY_MODE,
        "example_grid": rows_of(_EXAMPLE_GRID),
        "examples": {
            scoring: {"area": dump_area(scored.area), "explanation": scored.explanation}
            for scoring, scored in examples.items()
        },
        "weights": dump_assignment(BASE_ASSIGNMENT)["rubric"]["weights"],
        "bands": {
            language: [
                {"name": name.say(language), "minimum": minimum}
                for name, minimum in DEFAULT_BANDS
                if isinstance(name, Phrase)
            ]
            for language in LANGUAGES
        },
    }


def describe_desk() -> Json:
    """For the page at `/teacher`, which also needs a new lesson's choices and the limits."""
    return describe_game() | {
        "new_choice": dump_assignment(Assignment(seed="")),
        "max_pupils": MAX_PUPILS,
        "max_comment_length": MAX_COMMENT_LENGTH,
        "max_files": MAX_FILES,
        "max_file_bytes": MAX_FILE_BYTES,
    }
