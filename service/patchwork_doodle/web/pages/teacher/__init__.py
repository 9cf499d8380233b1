"""The teacher's pages, and their routes."""

from flask import Blueprint, Response

from patchwork_doodle.assignments.links import encode_assignment
from patchwork_doodle.reports.report import STYLE_HASH
from patchwork_doodle.schemas.assignments import AssignmentSchema, dump_assignment
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.routes import served_operations
from patchwork_doodle.web.api.routes.scorm import ScormOptionsSchema, get_scorm_package
from patchwork_doodle.web.pages.links import linked_assignment
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page
from patchwork_doodle.web.pages.teacher import (
    facts,
    grades,
    handins,
    patch_shapes,
    photos,
    printouts,
)
from patchwork_doodle.web.pages.teacher.lesson_schema import CodeSchema
from patchwork_doodle.web.pages.teacher.uploads import (
    ClassListSchema,
    GradebookSchema,
    find_saved_lesson,
    list_pupils,
)
from patchwork_doodle.web.server.lanes import GRADING


def install(blueprint: Blueprint, settings: Settings) -> None:
    blueprint.add_url_rule("/teacher", view_func=teacher)
    printouts.install(blueprint)
    photos.install(blueprint)
    handins.install(blueprint)
    add_private_route(blueprint, "assignment", AssignmentSchema(), facts.make_assignment)
    add_private_route(blueprint, "scorm", ScormOptionsSchema(), get_scorm_package)
    add_private_route(blueprint, "link", facts.LinkSchema(), facts.open_link)
    add_private_route(blueprint, "game-of-code", CodeSchema(), facts.find_game)
    add_private_route(blueprint, "class-list", ClassListSchema(), list_pupils, GRADING)
    add_private_route(
        blueprint,
        "saved-lesson",
        GradebookSchema(),
        find_saved_lesson,
        GRADING,
        grades.MAX_LESSON_BYTES,
    )
    add_private_route(blueprint, "qr", facts.QrSchema(), facts.make_qr_code, GRADING)
    add_private_route(blueprint, "shapes", patch_shapes.ShapesSchema(), patch_shapes.list_shapes)
    for operation in served_operations(settings):
        if own := grades.for_the_page(operation, settings):
            blueprint.add_url_rule(own.path, operation.id, own.serve, methods=[own.method])


def teacher() -> Response:
    assignment = linked_assignment()
    return render_page(
        "teacher.html",
        page_language(),
        page_headers(style_hashes=[STYLE_HASH]),  # a report shown in the page keeps its policy
        topics=["pages_choice", "pages_teacher", "pages_photos", "pages_collecting"],
        game=facts.describe_desk(),
        photo_facts=photos.photo_facts(),
        linked=assignment
        and {"code": encode_assignment(assignment), "choice": dump_assignment(assignment)},
    )
