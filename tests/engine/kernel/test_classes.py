import attrs
import pytest

from engine.kernel import classes


def shot(frozen):
    @frozen(kw_only=True)
    class Shot:
        by: str
        dice: tuple = (6, 1)
        board: str = attrs.field(default="a whole map", repr=False)

    return Shot(by="Wren")


def test_a_value_is_described_as_attrs_would_describe_it():
    assert repr(shot(classes.frozen)) == repr(shot(attrs.frozen)) == "Shot(by='Wren', dice=(6, 1))"


def test_a_value_cannot_be_changed():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        shot(classes.frozen).by = "Juno"
