import re
from pathlib import Path

import pytest
import yaml

from patchwork_doodle.web.app import create_app

COMMITTED = (Path(__file__).parents[2] / "openapi.yaml").read_text(encoding="utf-8")
SPEC = yaml.safe_load(COMMITTED)
OPERATIONS = [
    pytest.param(method, path, operation, id=operation["operationId"])
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
]


def test_the_committed_spec_has_not_drifted(client):
    served = client.get("/openapi.yaml").text
    assert served == COMMITTED, "Run: python3 run.py spec > openapi.yaml"


def test_every_v1_route_is_in_the_spec(app):
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/v1/")}
    assert routes == {path for path in SPEC["paths"] if path.startswith("/v1/")}


@pytest.mark.parametrize(("method", "path", "operation"), OPERATIONS)
def test_an_operation_is_described_and_its_example_is_real(client, method, path, operation):
    assert operation["summary"]
    assert operation["description"]
    request = {
        "query_string": {
            parameter["name"]: parameter["example"]
            for parameter in operation.get("parameters", [])
            if "example" in parameter
        }
    }
    if "requestBody" in operation:
        bodies = operation["requestBody"]["content"].items()
        media_type, example = next((kind, b["example"]) for kind, b in bodies if "example" in b)
        request |= {"content_type": media_type}
        request["data" if isinstance(example, str) else "json"] = example
    response = client.open(path, method=method, **request)
    assert response.status_code == 200
    promised = operation["responses"]["200"]["content"][response.mimetype]
    assert "schema" in promised
    if response.is_json:
        assert response.json == promised["example"]
    elif response.mimetype == "image/svg+xml":
        assert response.text == promised["example"]


def test_a_name_has_one_type_everywhere():
    schemas = SPEC["components"]["schemas"]

    def kind(schema):
        if "$ref" in schema:
            return kind(schemas[schema["$ref"].rpartition("/")[2]])
        if "anyOf" in schema:
            return kind(schema["anyOf"][0])
        return schema["type"][0] if isinstance(schema["type"], list) else schema["type"]

    kinds = {}
    for schema in schemas.values():
        for name, field in schema.get("properties", {}).items():
            kinds.setdefault(name, set()).add(kind(field))
    # The wire format fixes both uses of `claimed`: a submission's sums, and one of them.
    # `assignment` is a code in a request to grade, as in a query, and the choices in an answer.
    assert {name for name, found in kinds.items() if len(found) > 1} == {"claimed", "assignment"}


def test_the_docs_page_needs_nothing_from_elsewhere(client):
    links = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', client.get("/docs").text)
    assert len(links) == 3
    for link in links:
        with client.get(f"/{link}") as response:
            assert response.status_code == 200


def test_patch_input_only_adds_to_what_a_request_may_hold():
    """The comparison with the released spec relies on this."""
    components = SPEC["components"]
    patch_input = components["schemas"]["PatchInput"]
    assert patch_input.keys() == {"anyOf", "description"}
    assert patch_input["anyOf"][0] == {"$ref": "#/components/schemas/Patch"}
    answers = [each["responses"] for path in SPEC["paths"].values() for each in path.values()]
    reached = set()
    while answers:
        for kind, name in (
            set(re.findall(r"#/components/(\w+)/(\w+)", str(answers.pop()))) - reached
        ):
            reached.add((kind, name))
            answers.append(components[kind][name])
    assert ("schemas", "Patch") in reached
    assert ("schemas", "PatchInput") not in reached


def test_the_docs_open_on_the_referee():
    first = SPEC["tags"][0]["name"]
    paths = [
        path
        for path, methods in SPEC["paths"].items()
        if first in next(iter(methods.values()))["tags"]
    ]
    assert paths == [
        "/v1/placements/validate",
        "/v1/actions/cut",
        "/v1/actions/shade",
        "/v1/scores/round",
    ]


def test_the_docs_hide_padlocks_unless_keys_are_set(client):
    locked = create_app({"PATCHWORK_API_KEYS": "a-key-for-the-docs-test"}).test_client()
    assert ".authorization__btn" in client.get("/docs").text
    assert ".authorization__btn" not in locked.get("/docs").text
