import tomllib
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Annotated, Literal

import pytest
import tomli_w
from attrs import field, frozen

from content.convert import Codec, ConversionError, dotted
from engine.board.cells import Cell
from engine.kernel.marks import Between, Id, Name
from tests.support import disk


@frozen(kw_only=True)
class Part:
    size: int


@frozen(kw_only=True)
class Gun:
    name: Name = "Gun"
    dice: Annotated[int, Between(1, 12)] = 1
    split: bool = False
    pattern: Literal["single", "burst"] = "single"
    spare: int | None = None
    chance: Fraction = Fraction(0)
    at: Cell | None = None
    if_: tuple[Id, ...] = ()
    parts: Mapping[Id, Part] = field(factory=dict)


def faults(data, kind=Gun):
    with pytest.raises(ConversionError) as caught:
        Codec().read(data, kind)
    return [f"{dotted(each.path)}: {each.message}" for each in caught.value.problems]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ({"dice": 2.9}, "dice: expected a whole number, not 2.9"),
        ({"dice": "4"}, 'dice: expected a whole number, not "4". Leave out the quotes.'),
        ({"dice": True}, "dice: expected a whole number, not true"),
        ({"spare": 2.9}, "spare: expected a whole number, not 2.9"),
        ({"dice": 0}, "dice: expected from 1 to 12, not 0"),
        ({"dice": 13}, "dice: expected from 1 to 12, not 13"),
        ({"split": "false"}, 'split: expected true or false, not "false". Leave out the quotes.'),
        ({"split": 1}, "split: expected true or false, not 1"),
        ({"name": 45}, "name: expected text in quotes, not 45"),
        ({"name": date(1873, 1, 2)}, "name: expected text in quotes, not 1873-01-02"),
        ({"name": ""}, "name: expected from 1 to 40 characters, not 0"),
        ({"dcie": 2}, 'dcie: unknown key "dcie". Did you mean "dice"?'),
        ({"pattern": "Burst"}, 'pattern: unknown value "Burst". Did you mean "burst"?'),
        ({"pattern": "x"}, 'pattern: unknown value "x". The choices are: burst, single.'),
        ({"if": "hidden"}, 'if: expected a list, not "hidden"'),
        ({"if": ["a", 2]}, "if[2]: expected text in quotes, not 2"),
        ({"chance": "1/0"}, 'chance: expected a fraction such as "13/36", not "1/0"'),
        ({"at": [1, 2, 3]}, "at: expected a cell, such as [3, 14]"),
        ({"at": [1, 2.5]}, "at: expected a whole number, not 2.5"),
        ({"parts": []}, "parts: expected a table, not a list"),
        ({"parts": {"stock": {}}}, "parts.stock.size: this key is missing"),
    ],
)
def test_a_wrong_value_is_refused_and_never_coerced(data, fault):
    assert faults(data) == [fault]


@pytest.mark.parametrize("character", ["\x1b", "\n", "\t", "\0", "\x7f", "\x9b"])
def test_text_cannot_hold_a_control_character(character):
    [fault] = faults({"name": f"a{character}b"})
    assert fault.startswith("name: text cannot hold a control character")


def test_every_fault_is_reported_at_once():
    found = faults({"dice": 0, "split": 1, "colour": "red", "parts": {"Stock": {"size": 1}}})
    assert {each.partition(":")[0] for each in found} == {"dice", "split", "colour", "parts.Stock"}


def test_a_value_is_written_as_it_was_read_without_its_defaults():
    data = {"name": "Cañon 漢", "dice": 12, "chance": "13/36", "parts": {"stock": {"size": 2}}}
    gun = Codec().read(data | {"split": False}, Gun)
    assert (gun.chance, gun.parts) == (Fraction(13, 36), {"stock": Part(size=2)})
    assert Codec().write(gun) == data


def test_all_built_in_content_survives_being_written_as_toml_and_read():
    content = disk.built_in().content
    data = tomllib.loads(tomli_w.dumps(Codec().write(content)))
    assert Codec().read(data, type(content)) == content
