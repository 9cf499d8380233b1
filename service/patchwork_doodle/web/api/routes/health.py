from flask import has_request_context, request
from marshmallow import fields
from werkzeug.exceptions import NotFound, ServiceUnavailable

from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import AnswerSchema
from patchwork_doodle.web.api.operations import operation
from patchwork_doodle.web.server import metrics
from patchwork_doodle.web.server.connections import is_draining
from patchwork_doodle.web.server.exchange import Document
from patchwork_doodle.web.server.lanes import RETRY_AFTER_SECONDS


class HealthSchema(AnswerSchema):
    """The service is well."""

    ok = fields.Boolean(required=True)


@operation("GET /healthz", tag="Operations", answer=HealthSchema)
def check_liveness(body: None, language: Language) -> Json:
    """Check that the service is alive

    Answers for as long as a worker does.
    """
    return {"ok": True}


@operation("GET /readyz", tag="Operations", answer=HealthSchema, may_be_busy=True)
def check_readiness(body: None, language: Language) -> Json:
    """Check that the service wants traffic

    Answers 503 from the moment that the service is told to stop, while it still serves.
    """
    if is_draining():
        raise ServiceUnavailable("The service is stopping.", retry_after=RETRY_AFTER_SECONDS)
    return {"ok": True}


@operation("GET /metrics", tag="Operations", documents=("text/plain",))
def read_metrics(body: None, language: Language) -> Document:
    """Read the metrics

    Request counts and durations by route, over all workers, in Prometheus's text format.
    """
    if has_request_context() and _is_misspelt():
        raise NotFound
    return Document(metrics.scrape(), "text/plain; version=0.0.4")


def _is_misspelt() -> bool:
    """A proxy that keeps `/metrics` in might let `//metrics` or `/%6Detrics` through."""
    written = request.environ.get("RAW_URI", "").partition("?")[0]
    return "%" in written or "//" in written.removeprefix("http://")
