"""No key, word, default, id or flag of a release is taken back. Samples alone would miss most."""

import json
from pathlib import Path
from typing import Annotated, Literal

import pytest
from attrs import field as key
from attrs import make_class

from engine.kernel.marks import Between
from tests.released import promises


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*/promises.json")), ids=lambda p: p.parent.name
)
def test_all_that_a_release_offered_is_still_offered(release):
    assert list(promises.broken(json.loads(release.read_text()), promises.today())) == []


def gun(name="Gun", **changes):
    keys = {
        "dice": key(type=Annotated[int, Between(1, 6)]),
        "sort": key(type=Literal["pistol", "rifle"], default="pistol"),
    }
    kept = {each: value for each, value in (keys | changes).items() if value}
    return promises.described({"gun": make_class(name, kept, kw_only=True)})


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (gun(dice=None), "gun.dice is gone"),
        (gun(dice=key(type=str)), "gun.dice has another type"),
        (gun(dice=key(type=Annotated[int, Between(1, 5)])), "gun.dice has narrower limits"),
        (gun(sort=key(type=Literal["pistol"], default="pistol")), "gun.sort has lost ['rifle']"),
        (gun(sort=key(type=Literal["pistol", "rifle"])), "gun.sort has another default"),
        (gun(price=key(type=int)), "gun.price is new, and has no default"),
    ],
)
def test_a_broken_promise_is_found(now, fault):
    assert list(promises.broken(gun(), now)) == [fault]


def test_adding_and_renaming_classes_breaks_none():
    now = gun("Weapon", dice=key(type=int, default=1), price=key(type=int, default=0))

    assert list(promises.broken(gun(), now)) == []
