"""The teacher's pages, and their routes."""

from flask import Blueprint, Response

from patchwork_doodle.assignments.links import encode_assignment
from patchwork_doodle.reports.report import STYLE_HASH
from patchwork_doodle.schemas.assignments import AssignmentSchema, dump_assignment
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.routes import served_operations
from patchwork_doodle.web.api.routes.scorm import ScormOptionsSchema, get_scorm_package
from patchwork_doodle.web.pages import (
    collecting,
    desk_photos,
    desk_shapes,
    marking,
    printouts,
    teaching,
)
from patchwork_doodle.web.pages.desk_schemas import CodeSchema
from patchwork_doodle.web.pages.desk_uploads import (
    ClassListSchema,
    GradebookSchema,
    find_saved_lesson,
    list_pupils,
)
from patchwork_doodle.web.pages.links import linked_assignment
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page
from patchwork_doodle.web.server.lanes import GRADING


def install(blueprint: Blueprint, settings: Settings) -> None:
    blueprint.add_url_rule("/teacher", view_func=teacher)
    printouts.install(blueprint)
    desk_photos.install(blueprint)
    collecting.install(blueprint)
    add_private_route(blueprint, "assignment", AssignmentSchema(), teaching.make_assignment)
    add_private_route(blueprint, "scorm", ScormOptionsSchema(), get_scorm_package)
    add_private_route(blueprint, "link", teaching.LinkSchema(), teaching.open_link)
    add_private_route(blueprint, "game-of-code", CodeSchema(), teaching.find_game)
    add_private_route(blueprint, "class-list", ClassListSchema(), list_pupils, GRADING)
    add_private_route(
        blueprint,
        "saved-lesson",
        GradebookSchema(),
        find_saved_lesson,
        GRADING,
        marking.MAX_LESSON_BYTES,
    )
    add_private_route(blueprint, "qr", teaching.QrSchema(), teaching.make_qr_code, GRADING)
    add_private_route(blueprint, "shapes", desk_shapes.ShapesSchema(), desk_shapes.list_shapes)
    for operation in served_operations(settings):
        if own := marking.for_the_page(operation, settings):
            blueprint.add_url_rule(own.path, operation.id, own.serve, methods=[own.method])


def teacher() -> Response:
    assignment = linked_assignment()
    return render_page(
        "teacher.html",
        page_language(),
        page_headers(style_hashes=[STYLE_HASH]),  # a report shown in the page keeps its policy
        topics=["pages_choice", "pages_teacher", "pages_photos", "pages_collecting"],
        game=teaching.describe_desk(),
        photo_facts=desk_photos.photo_facts(),
        linked=assignment
        and {"code": encode_assignment(assignment), "choice": dump_assignment(assignment)},
    )
