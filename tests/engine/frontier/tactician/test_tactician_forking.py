"""Abilities whose effects do not say what they are worth."""

import pytest

from engine.frontier import answers as an
from engine.frontier.definitions.effects import Shell, Stun, Wound
from engine.frontier.state import Phase
from engine.frontier.tactician import effects
from tests.engine.frontier.tactician.tactics import QUIET, after_turn, hint
from tests.support.scene import Scene, hostile, pioneer

WOUND = '{ do = "wound", who = "target" }'
CHARGE_AND_WOUND = (
    '{ do = "change_special", by = 1 }, '
    f'{{ do = "if", if = [{{ test = "special", at_least = 1 }}], then = [{WOUND}] }}'
)
"""A walk of these finds nothing, since the second turns on the first."""


def witch(drawing, listed, keys='when = "interact"', battle=None, more="", **parts):
    toml = f"""
        [ability.hex]
        name = "Hex"
        {keys}
        effects = [{{ do = "for_each", side = "anyone", within = 4, effects = [{listed}] }}]
        """
    parts.setdefault("A", pioneer(abilities=["hex"], speed=0, moxie=1))
    battle = battle or {"acted": frozenset("B")}
    return Scene(drawing, toml=QUIET + toml + more, battle=battle, **parts)


@pytest.fixture
def unpriced(monkeypatch):
    for kind in (Wound, Stun, Shell):
        monkeypatch.delitem(effects._WORTHS, kind)


@pytest.mark.parametrize(("drawing", "used"), [("b..A..c", True), ("B..A..c", False)])
def test_it_tries_an_ability_in_which_a_walk_finds_nothing(drawing, used):
    assert isinstance(hint(witch(drawing, CHARGE_AND_WOUND)), an.Interact) == used


def test_what_the_end_of_an_activation_brings_is_not_put_down_to_an_ability():
    aura = """
        [ability.aura]
        name = "Aura"
        when = "activation_end"
        effects = [{ do = "gain_moxie", amount = 2 }]
        """
    user = pioneer(abilities=["hex", "aura"], speed=0)
    scene = witch("A", CHARGE_AND_WOUND, 'when = "interact"\nactions = 2', more=aura, A=user)

    assert hint(scene) == an.EndActivation("A")


@pytest.mark.usefixtures("unpriced")
@pytest.mark.parametrize("effect", [WOUND, '{ do = "stun", who = "target" }'])
@pytest.mark.parametrize(("drawing", "used"), [("b..A..c", True), ("B..A", False)])
def test_it_tries_an_effect_that_has_no_price(effect, drawing, used):
    assert isinstance(hint(witch(drawing, effect)), an.Interact) == used


@pytest.mark.usefixtures("unpriced")
@pytest.mark.parametrize(("drawing", "answer"), [("b..A..c", an.Accept), ("B..A", an.Pass)])
def test_it_tries_an_optional_trigger_that_has_no_price(drawing, answer):
    keys = 'when = "round_start"\noptional = true\nmoxie = 1'

    assert hint(witch(drawing, WOUND, keys, {"phase": Phase.START})) == answer()


@pytest.mark.usefixtures("unpriced")
def test_it_walks_to_where_an_effect_with_no_price_would_help():
    cure = f'{{ do = "heal", who = "target", amount = 2 }}, {WOUND}'
    scene = witch("A......B", cure, A=pioneer(abilities=["hex"]), B=pioneer(wounds=2, health=5))

    assert after_turn(scene).figures["B"].wounds < 2


@pytest.mark.usefixtures("unpriced")
def test_it_counts_what_an_effect_with_no_price_does_later_in_the_round():
    shell = '{ do = "shell", who = "target", weapon = "dart" }'
    dart = '[weapon.dart]\nname = "Dart"\ndice = 6\nblast = 1'
    still = hostile(speed=0)
    scene = witch("b...A...c", shell, more=dart, b=still, c=still)

    assert hint(scene) == an.Interact("A", "hex", "A")
