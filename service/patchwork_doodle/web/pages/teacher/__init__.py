"""The teacher's page. Each module here adds the routes for one of its jobs."""

from flask import Blueprint, Response

from patchwork_doodle.reports.report import STYLE_HASH
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.pages.links import linked_assignment
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page
from patchwork_doodle.web.pages.teacher import (
    assignments,
    facts,
    grades,
    handins,
    patch_shapes,
    photos,
    printouts,
    uploads,
)


def install(blueprint: Blueprint, settings: Settings) -> None:
    blueprint.add_url_rule("/teacher", view_func=teacher)
    grades.install(blueprint, settings)
    for module in (assignments, handins, patch_shapes, photos, printouts, uploads):
        module.install(blueprint)


def teacher() -> Response:
    assignment = linked_assignment()
    return render_page(
        "teacher.html",
        page_language(),
        # The report is shown in a frame, which inherits this policy, so its style must be allowed.
        page_headers(style_hashes=[STYLE_HASH]),
        topics=["pages_choice", "pages_teacher", "pages_photos", "pages_collecting"],
        game=facts.describe_desk(),
        photo_facts=photos.photo_facts(),
        linked=assignment and assignments.dump_code_and_choice(assignment),
    )
