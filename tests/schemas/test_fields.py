"""The shortcuts must load exactly what marshmallow loads, whatever a schema asks of it."""

import pytest
from marshmallow import (
    ValidationError,
    fields,
    post_load,
    pre_load,
    validate,
    validates,
    validates_schema,
)

from patchwork_doodle.schemas.fields import Items, QuickSchema, StrictSchema, Whole
from patchwork_doodle.schemas.placements import PlacementRequestSchema, PoseSchema
from patchwork_doodle.schemas.records import DealSchema, GameRecordSchema, TurnSchema
from patchwork_doodle.schemas.scores import RoundScoreRequestSchema

VALUES = [1, 7, 99, None, "x"]
DOCUMENTS = [{}, [], [{"n": 1}], *({name: value} for name in "nm" for value in VALUES)]


class Doubled(Whole):
    def deserialize(self, *args, **kwargs):
        return [super().deserialize(*args, **kwargs)] * 2


def refuse(*_, **__):
    raise ValidationError("No.")


FIELDS = {
    "plain": Whole(0, 9),
    "validate": Whole(0, 9, validate=validate.Range(max=5)),
    "pre_load": Whole(0, 9, pre_load=lambda value: 3),
    "post_load": Whole(0, 9, post_load=str),
    "data_key": Whole(0, 9, data_key="m"),
    "attribute": Whole(0, 9, attribute="m"),
    "dump_only": Whole(0, 9, dump_only=True),
    "default": Whole(0, 9, load_default=4),
    "callable default": Whole(0, 9, load_default=lambda: 4),
    "null allowed": Whole(0, 9, allow_none=True),
    "null refused": fields.Raw(),
    "own deserialize": Doubled(0, 9),
}
HOOKS = {
    "pre_load": pre_load(lambda self, data, **_: {"n": 2}),
    "post_load": post_load(lambda self, data, **_: [data]),
    "validates": validates("n")(lambda *_, **__: refuse()),
    "validates_schema": validates_schema(lambda *_, **__: refuse()),
}


def outcome(load, document, **options):
    try:
        return "loaded", load(document, **options)
    except ValidationError as error:
        return "refused", error.messages


def assert_loads_as_usual(members, made_with=None, **options):
    quick, usual = (
        type("Sample", (base,), dict(members))(**made_with or {})
        for base in (QuickSchema, StrictSchema)
    )
    for document in DOCUMENTS:
        assert outcome(quick.load, document, **options) == outcome(usual.load, document, **options)


@pytest.mark.parametrize("field", FIELDS.values(), ids=FIELDS)
def test_a_fields_options_hold(field):
    assert_loads_as_usual({"n": field})


@pytest.mark.parametrize("hook", HOOKS.values(), ids=HOOKS)
def test_a_schemas_hooks_run(hook):
    assert_loads_as_usual({"n": Whole(0, 9), "hook": hook})


@pytest.mark.parametrize("options", [{"many": True}, {"partial": True}, {"unknown": "include"}])
def test_a_schemas_options_hold(options):
    members = {"n": Whole(0, 9, load_default=4)}
    assert_loads_as_usual(members, made_with=options)
    assert_loads_as_usual(members, **options)


@pytest.mark.parametrize("value", VALUES)
@pytest.mark.parametrize("item", FIELDS.values(), ids=FIELDS)
def test_an_items_options_hold(item, value):
    usual = fields.List(item, post_load=tuple)
    assert outcome(Items(item, 3).deserialize, [value]) == outcome(usual.deserialize, [value])


@pytest.mark.parametrize(
    "schema",
    [
        RoundScoreRequestSchema,
        PlacementRequestSchema,
        PoseSchema,
        GameRecordSchema,
        DealSchema,
        TurnSchema,
    ],
)
def test_the_busiest_routes_keep_their_shortcut(schema):
    assert schema().is_quick
