"""Renders a page in the reader's language, with a strict Content-Security-Policy."""

from collections.abc import Sequence
from typing import Any

from flask import Response, render_template, request

from patchwork_doodle.locales import LANGUAGES, Language, catalogue
from patchwork_doodle.web.server.exchange import request_language

ANY_SITE = ("*",)


def page_language() -> Language:
    """The language that the link asks for, or else the browser."""
    asked = request.args.get("lang")
    return next((language for language in LANGUAGES if language == asked), request_language())


def page_headers(
    *,
    frame_ancestors: Sequence[str] = (),
    form_action: Sequence[str] = (),
    style_hashes: Sequence[str] = (),
) -> dict[str, str]:
    """Each argument adds sources to the policy. By default nobody may frame the page."""
    policy = {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'", *(f"'{digest}'" for digest in style_hashes)],
        "img-src": ["'self'"],
        "connect-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'", *form_action],
        "frame-ancestors": frame_ancestors or ["'none'"],
    }
    if frame_ancestors == ANY_SITE:
        del policy["frame-ancestors"]  # `*` does not match the schemes of an LMS's mobile app
    return {
        "Content-Security-Policy": "; ".join(
            " ".join([directive, *sources]) for directive, sources in policy.items()
        ),
        "Cache-Control": "no-store",
        "Referrer-Policy": "strict-origin",
    }


def render_page(
    template: str,
    language: Language,
    headers: dict[str, str],
    *,
    status: int = 200,
    topics: Sequence[str] = (),
    **context: Any,
) -> Response:
    """Renders a template that extends `base.html`.

    `topics` names the catalogues of sentences that the page uses. Its scripts get them in every
    language.
    """
    texts = {each: _texts(["pages", *topics], each) for each in LANGUAGES}
    page = render_template(
        template, language=language, words=texts[language], texts=topics and texts, **context
    )
    return Response(page, status, headers)


def _texts(topics: Sequence[str], language: Language) -> dict[str, str]:
    return {key: text for topic in topics for key, text in catalogue(topic, language).items()}
