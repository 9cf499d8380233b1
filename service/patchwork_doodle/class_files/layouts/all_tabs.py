"""All the pupils of a file, with each tab read by the layout that it has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import superseded
from patchwork_doodle.class_files.cells.patch_labels import is_usual_label
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.classes import ClassFile
from patchwork_doodle.class_files.errors import UnreadableWorkError, refusal
from patchwork_doodle.class_files.layouts.blocks import find_blocks, is_for_notes, is_named
from patchwork_doodle.class_files.layouts.code_lists import read_code_list
from patchwork_doodle.class_files.layouts.game_signs import has_attempted_work, looks_like_a_grid
from patchwork_doodle.class_files.layouts.grid_positions import read_blocks
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.layouts.names_before_work import with_names_apart
from patchwork_doodle.class_files.layouts.scorm_reports import read_scorm_report, score_column
from patchwork_doodle.class_files.layouts.stated_terms import StatedTerms
from patchwork_doodle.class_files.layouts.table_rows import read_table
from patchwork_doodle.class_files.layouts.tables import CodeList, find_table
from patchwork_doodle.class_files.layouts.workbook_extras import (
    hidden_things,
    without_numbers_extras,
)
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.class_files.shared_addresses import without_shared_addresses
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.grading.notices import Notice


class _ReadTab(NamedTuple):
    tab: Tab
    pupils: list[PupilEntry]
    has_layout: bool
    """Whether it has pupils, or a header for them."""
    shows_a_game: bool


def read_tabs(tabs: Sequence[Tab], quota: Quota) -> ClassFile:
    """Reads every tab. Where pupils have a tab each, an empty named tab is a pupil with no work."""
    for tab in tabs:
        quota.spend("words", _count_words(tab))
    tabs = [with_names_apart(tab) for tab in without_numbers_extras(tabs)]
    stated_terms, notices = StatedTerms(), list(hidden_things(tabs))
    found = [_read_tab(tab, stated_terms, quota, notices) for tab in tabs]
    has_a_tab_each = any(pupil.name == each.tab.title for each in found for pupil in each.pupils)
    everyone: list[PupilEntry] = []
    for tab, pupils, has_layout, _ in found:
        everyone += pupils
        if has_a_tab_each and not has_layout and is_named(tab) and not is_for_notes(tab):
            quota.spend("pupils")
            everyone.append(
                PupilEntry(tab.title, UnreadableWorkError(tab.place((0, 0)), "blank").work)
            )
    if not everyone:
        raise refusal("no_pupils.plain")
    if not any(each.shows_a_game for each in found):
        raise refusal("no_pupils.no_game")
    everyone, about_addresses = without_shared_addresses(_without_superseded(everyone))
    notices += about_addresses
    once = {each.message.say("en"): each for each in notices}
    return ClassFile(tuple(everyone), stated_terms.terms(), notices=tuple(once.values()))


def _without_superseded(pupils: Sequence[PupilEntry]) -> list[PupilEntry]:
    """Drops an unfinished game if the same pupil also handed in a later stage of it."""
    codes = [
        ((pupil.name, pupil.contact), pupil.work.text if isinstance(pupil.work, HandInCode) else "")
        for pupil in pupils
    ]
    earlier = superseded(codes)
    return [pupil for place, pupil in enumerate(pupils) if place not in earlier]


def _count_words(tab: Tab) -> int:
    """A colour's name counts once, however many squares have it."""
    counts = Counter(tab.texts.values())
    return sum(
        1 if is_usual_label(text) else count
        for text, count in counts.items()
        if read_symbol(text) is None
    )


def _read_tab(tab: Tab, stated_terms: StatedTerms, quota: Quota, notices: list[Notice]) -> _ReadTab:
    leftovers = Leftovers()
    score = score_column(tab)
    table = find_table(tab, leftovers) if score is None else None
    shows_a_game = bool(leftovers.works) or score is not None
    if score is not None:
        entries = read_scorm_report(tab, score, quota, leftovers)
    elif isinstance(table, CodeList):
        tab = replace(tab, is_pasted=bool(tab.separator))
        entries = read_code_list(tab, stated_terms, quota, leftovers)
    elif table:
        entries = read_table(table, stated_terms, leftovers)
        shows_a_game |= has_attempted_work(table)
    else:
        blocks = find_blocks(tab, stated_terms, quota, leftovers)
        entries = read_blocks(blocks)
        shows_a_game |= any(map(looks_like_a_grid, blocks))
    pupils = []
    for pupil in entries:
        quota.spend("pupils")
        pupils.append(pupil)
    notices += leftovers.report(tab)
    return _ReadTab(tab, pupils, bool(pupils or table), shows_a_game)
