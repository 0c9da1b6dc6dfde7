import pytest
import tomli
from jsonschema import Draft7Validator

from content.packs import BUILT_IN, MANIFEST
from content.reference import json_schema
from tests.support.disk import FRONTIER

CONTENT = Draft7Validator(json_schema.json_schema(FRONTIER))
PACK = Draft7Validator(json_schema.manifest_schema())


def test_both_are_valid_schemas():
    assert [each.check_schema(each.schema) for each in (CONTENT, PACK)] == [None, None]


@pytest.mark.soak
def test_every_built_in_file_fits():
    for file in (*BUILT_IN.glob("themes/*.toml"), *(BUILT_IN / FRONTIER.id).rglob("*.toml")):
        data = tomli.loads(file.read_text(encoding="utf-8"))
        errors = (PACK if file.name == MANIFEST else CONTENT).iter_errors(data)
        assert [error.message for error in errors] == [], file


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("weapon.a = { extends = 'b', unset = ['dice'] }", True),
        ("weapon.a.remove = true", True),
        ("hostile.a.orders = { unset = ['b'], hunt.on = [1] }", True),
        ("weapon.a.dise = 1", False),
        ("weapon.a.dice = 13", False),
        ("weapon.a.dice = '4'", False),
        ("weapon.A.dice = 4", False),
        ("ability.a.effects = [{ do = 'wund' }]", False),
        ("ability.a.effects = [{ do = 'boost', stat = 'aim' }]", False),
        ("ability.a.effects = [{ do = 'stun', amount = 1 }]", False),
    ],
)
def test_a_table_may_be_partial_but_not_wrong(text, fits):
    assert CONTENT.is_valid(tomli.loads(text)) == fits


def test_a_key_has_its_description_and_default():
    key = CONTENT.schema["properties"]["weapon"]["additionalProperties"]["properties"]["lethal"]
    assert (key["description"], key["default"]) == ("Damage for each Hit.", 1)
