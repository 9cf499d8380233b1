"""The pages that show work: a class to its teacher, and one pupil's game in a review."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from flask import url_for
from werkzeug import Response
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.grading.lms_rows import lms_rows
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.formats import (
    MAX_COLUMN_MAXIMUM,
    MAX_TITLE_LENGTH,
    OutputOptions,
    OutputOptionsSchema,
    write_class,
)
from patchwork_doodle.reports.gradebooks import moodle_identifier
from patchwork_doodle.reports.report import STYLE_HASH, render_card, render_report
from patchwork_doodle.schemas.documents import InvalidDocumentError, load
from patchwork_doodle.web.lti.activities import Activity, UnavailableError
from patchwork_doodle.web.lti.classes import ClassRow, Roll, grade_pupils, name_of, own_groups
from patchwork_doodle.web.lti.comments import Work
from patchwork_doodle.web.lti.gradebook import Entry
from patchwork_doodle.web.lti.groups import reason_to_confine
from patchwork_doodle.web.lti.launches import Review
from patchwork_doodle.web.lti.members import Member
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.steps import dump_steps
from patchwork_doodle.web.lti.tickets import ClassTicket
from patchwork_doodle.web.lti.tool import TITLE, Tool
from patchwork_doodle.web.pages.responses import page_headers, render_page
from patchwork_doodle.web.server.exchange import Document, respond
from patchwork_doodle.web.server.lanes import BRIEF, GRADING


def class_page(tool: Tool, ticket: ClassTicket, sealed: str, form: Mapping[str, str]) -> Response:
    """The teacher's view. If the form has a `format` and there are games, a download instead."""
    activity, language = Activity(tool, ticket), ticket.language
    options = _download_options(form)
    page = partial(
        _page,
        "class",
        activity,
        sealed,
        assignment=activity.assignment,
        link=f"{tool.public_url}/play?a={ticket.assignment}",
        preview=tool.sealer.seal(ticket.preview()),
    )
    try:
        roll = Roll(activity.entries(), activity.members())
        names_notice = None if roll.has_names else "failed" if roll.members is None else "off"
        if confined := reason_to_confine(ticket, roll.members):
            roll = own_groups(activity, roll)
        parts = roll.parts()
        part = next((n for n in range(len(parts)) if form.get("part") == str(n)), 0)
        pupils, graded = GRADING.run(grade_pupils, activity, roll, parts[part])
        if graded and "format" in options:
            return _download(graded, language, options)
        shown = GRADING.run(_show_class, pupils, graded, language)
    except UnavailableError as error:
        return page(trouble=error.code)
    except ServiceUnavailable:
        return page(trouble="busy")
    return page(
        **shown,
        names_notice=names_notice,
        confined=confined,
        is_moodle=ticket.is_moodle,
        part=part,
        part_count=len(parts),
        column={
            # Canvas's import overwrites any column of the same title, such as this activity's.
            "title": f"{TITLE} {datetime.now(UTC).date()}",
            "longest": MAX_TITLE_LENGTH,
            "most": MAX_COLUMN_MAXIMUM,
        },
    )


def review_page(tool: Tool, review: Review, sealed: str) -> Response:
    """One pupil's game. She herself is shown no grade, since her teacher may be hiding it."""
    ticket, user_id = review.ticket, review.user_id
    activity, is_teacher = Activity(tool, ticket), isinstance(ticket, ClassTicket)
    members = activity.members()
    confined = reason_to_confine(ticket, members) if isinstance(ticket, ClassTicket) else None
    page = partial(_page, "review", activity, sealed, pupil=user_id if is_teacher else "")
    try:
        # A launch from SpeedGrader carries the game. Canvas has then checked who may see it.
        work = BRIEF.run(activity.comments.read_any_game, user_id, review.handed_in)
        if not work:
            entry = activity.entry(user_id)
            # Moodle lets a confined teacher name any user in a review.
            if confined and not activity.comments.shares_a_group(user_id, entry):
                return page(confined=confined)
            work = BRIEF.run(activity.comments.read, user_id, entry) or BRIEF.run(
                activity.comments.read_any_game, user_id, entry.comment
            )
        name = ""
        if is_teacher:
            listed = (members or {}).get(user_id, Member()).name
            name = name_of(activity, user_id, review.name or listed)
        shown = BRIEF.run(_show_work, work, name, ticket.language, is_teacher) if work else {}
    except UnavailableError as error:
        return page(trouble=error.code)
    except ServiceUnavailable:
        return page(trouble="busy")
    return page(**shown, name=name)


def _show_class(
    pupils: list[ClassRow], graded: ClassResult | None, language: Language
) -> dict[str, Any]:
    rows = lms_rows(graded.results if graded else ())
    games = (pupil.work or pupil.other_work for pupil in pupils)
    return {
        "pupils": pupils,
        "games": [work and dump_steps(work.finished, language) for work in games],
        "report": graded and render_report(graded, language),
        "import_notices": [notice.message.say(language) for notice in rows.notices],
        "moodle_identifier": moodle_identifier(rows.rows),
        "score": partial(_score, language=language),
    }


def _show_work(work: Work, name: str, language: Language, show_grades: bool) -> dict[str, Any]:
    result = replace(work.result, submission=replace(work.result.submission, id=name))
    return {
        "games": [dump_steps(work.finished, language)],
        "card": render_card(result, language, show_grades=show_grades),
    }


def _score(entry: Entry, language: Language) -> str:
    text = f"{round(entry.score or 0, 2):g} / {entry.maximum:g}"
    return text.replace(".", ",") if language == "it" else text


def _download_options(form: Mapping[str, str]) -> dict[str, Any]:
    given: dict[str, object] = {n: form[n] for n in ("format", "column_title") if form.get(n)}
    try:
        if form.get("column_maximum"):
            given["column_maximum"] = int(form["column_maximum"])
        options: dict[str, Any] = load(OutputOptionsSchema(), given)
    except (InvalidDocumentError, ValueError):
        raise RefusalError(
            "bad_download", longest=MAX_TITLE_LENGTH, most=MAX_COLUMN_MAXIMUM
        ) from None
    return options


def _download(graded: ClassResult, language: Language, options: dict[str, Any]) -> Response:
    format = options["format"]
    output = GRADING.run(write_class, graded, format, language, OutputOptions.of(options))
    filename = output.filename or f"patchwork-doodle-report.{format}"
    response = respond(Document(output.content, output.media_type, filename))
    response.headers.update(output.headers | {"Cache-Control": "no-store"})
    return response


def _page(template: str, activity: Activity, sealed: str, /, **context: Any) -> Response:
    ticket, is_teacher = activity.ticket, isinstance(activity.ticket, ClassTicket)
    ancestors = activity.connection.platform.framed_by(ticket.return_url)
    return render_page(
        f"lti/{template}.html",
        ticket.language,
        page_headers(frame_ancestors=ancestors, style_hashes=[STYLE_HASH]),
        topics=["pages_choice"],
        say=lambda key, **facts: say(f"lti_work.{key}", ticket.language, **facts),
        ticket=sealed,
        is_teacher=is_teacher,
        home=url_for("lti.see_class" if is_teacher else "lti.play"),
        **context,
    )
