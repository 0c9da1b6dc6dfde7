import pickle

import pytest
from attrs import frozen
from attrs.exceptions import FrozenInstanceError

from engine.kernel.decisions import LazyOptions
from engine.kernel.derived import derived, fast_evolve, lazy


@frozen(slots=False)
class Crate:
    width: int
    label: str = ""

    @derived("width")
    def sides(self):
        return [self.width] * 4

    @lazy
    def stencil(self):
        return f"{self.label} {self.width}"


def test_a_copy_is_equal_to_one_built_afresh_and_leaves_the_original_alone():
    crate = Crate(1)
    assert crate.sides

    assert (fast_evolve(crate, label="ore"), crate) == (Crate(1, "ore"), Crate(1))


def test_a_copy_is_frozen_and_can_be_pickled():
    copy = fast_evolve(Crate(1), width=2)

    assert pickle.loads(pickle.dumps(copy)) == copy
    with pytest.raises(FrozenInstanceError):
        copy.width = 3


@pytest.mark.parametrize("name", ["depth", "sides"])
def test_only_a_field_can_be_changed(name):
    with pytest.raises(TypeError, match=f"Crate has no field '{name}'"):
        fast_evolve(Crate(1), **{name: 2})


def test_a_derived_value_is_kept_until_its_source_changes():
    crate = Crate(1)
    sides = crate.sides

    assert fast_evolve(crate, label="ore").sides is sides
    assert fast_evolve(crate, width=2).sides == [2, 2, 2, 2]


def test_a_lazy_value_is_worked_out_once_and_again_after_any_change():
    crate = Crate(1, "ore")

    assert crate.stencil is crate.stencil
    assert fast_evolve(crate, label="tin").stencil == "tin 1"


def test_lazy_options_are_made_only_when_looked_at():
    made = []
    options = LazyOptions(lambda item: made.append(item) or -item, [1, 2, 3])

    assert (len(options), options[-1], made) == (3, -3, [3])
    assert (list(options), list(options[1:]), -2 in options) == ([-1, -2, -3], [-2, -3], True)
