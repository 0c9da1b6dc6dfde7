from typing import get_args

import pytest

from content import packs
from engine.frontier.definitions.conditions import Condition
from engine.frontier.definitions.effects import Effect, Heal
from engine.frontier.definitions.kit import Trigger
from engine.frontier.definitions.supplies import SUPPLIES
from tests.support import disk
from tests.support.checking import findings

HOLDERS = {
    "deputy": 'deputy.{0} = {{ name = "Kid", abilities = ["{0}"] }}',
    "hostile": 'hostile.{0} = {{ extends = "claim_jumper", abilities = ["{0}"] }}',
    "setting": 'setting.{0} = {{ extends = "desert", abilities = ["{0}"] }}',
}
HEAL = 'effects = [{ do = "heal" }]'


def pack(*cases):
    """Each case takes six lines, of which the last is the last that it gives."""
    text = []
    for place, (holder, when, lines, *_) in enumerate(cases):
        name = f"odd_{place}"
        text += [HOLDERS[holder].format(name), f'ability.{name}.name = "Odd"']
        keys = [f'when = "{when}"', *lines]
        text += [""] * (4 - len(keys)) + [f"ability.{name}.{key}" for key in keys]
    return "\n".join(text)


def doing(effect):
    return (f"effects = [{{ {effect} }}]",)


def given(*tests):
    return HEAL, f"if = [{', '.join(f'{{ {test} }}' for test in tests)}]"


IS_HOSTILE = 'test = "is", side = "hostile"'
IDLE = [
    ("deputy", "interact", doing('do = "leap"'), "aimed at a cell"),
    ("deputy", "hits", (HEAL, "cell = { within = 3 }"), 'needs when = "interact"'),
    (
        "deputy",
        "interact",
        ("cell = { within = 3 }", *doing('do = "stun", who = "target"')),
        "a cell",
    ),
    ("deputy", "hits", given(IS_HOSTILE), 'for a Pioneer. Did you mean who = "target"?'),
    ("hostile", "hits", given('test = "is", side = "enemy"'), 'Did you mean who = "target"?'),
    ("deputy", "hits", given('test = "is", type = "beast"'), '"is" can never hold'),
    ("deputy", "hits", given(f"{IS_HOSTILE}, not = true"), '"is" always holds'),
    ("deputy", "nixes", given('test = "watching", who = "target"'), "never hold for a Hostile"),
    ("deputy", "round_end", given('test = "stunned", who = "target"'), 'no "target" here'),
    ("deputy", "round_end", given('test = "in_cover"'), 'no "target" here'),
    ("deputy", "round_end", given('test = "near", that = [{ test = "fallen" }]'), "a Hostile"),
    ("deputy", "hits", given('test = "round", first = 5, last = 2'), "5 and last is only 2"),
    ("deputy", "hits", given('test = "distance", at_least = 5, at_most = 2'), "is only 2"),
    (
        "deputy",
        "hits",
        given(f'{IS_HOSTILE}, who = "target"', 'test = "watching", who = "target"'),
        '"watching" can never hold for a Hostile',
    ),
    ("deputy", "round_end", doing('do = "attack", with = "revolvr"'), 'unknown weapon "revolvr"'),
    ("hostile", "round_end", doing('do = "attack", with = "bite"'), 'unknown weapon "bite"'),
    ("deputy", "round_start", doing('do = "shift_initiative", by = 1'), 'works at "initiative"'),
    ("deputy", "round_end", doing('do = "shift_initiative", by = 1'), "has had its turn"),
    ("deputy", "nixed", doing('do = "heal"'), '"self" has left the board'),
    ("deputy", "nixed", doing('do = "revive"'), '"self" has left the board'),
    ("hostile", "nixed", doing('do = "become", hostile = "scornid"'), "has left the board"),
    ("deputy", "wounded", doing('do = "become", hostile = "scornid"'), "for a Pioneer"),
    ("deputy", "round_end", given('test = "attack"'), "needs an attack to be under way"),
    ("deputy", "nixes", doing('do = "stun", who = "target"'), '"target" has left the board'),
    ("deputy", "hits", doing('do = "heal", amount = 0'), "amount is 0"),
    ("deputy", "round_end", doing('do = "push", distance = 2'), 'no "target" here'),
    ("hostile", "wounded", (HEAL, "moxie = 1"), "a Hostile has no Moxie"),
    ("hostile", "wounded", doing('do = "recruit", familiar = "noon_freight"'), "joins the player"),
    ("deputy", "hits", (HEAL, 'target = { side = "enemy" }'), '"target" does nothing with'),
    ("setting", "round_end", doing('do = "for_each", side = "enemy", effects = []'), "nobody"),
    (
        "deputy",
        "attack_rolled",
        doing('do = "chance", at_most = 6, effects = [{ do = "reroll_misses" }]'),
        "inside another effect",
    ),
]


def test_each_word_whose_needs_are_not_met_is_named_at_its_line_yet_the_pack_loads(tmp_path):
    found = findings(tmp_path, pack(*IDLE))
    by_line = {int(each.split(":")[0]): each for each in found}
    for place, (*_, fault) in enumerate(IDLE, start=1):
        assert fault in by_line[6 * place]
    assert len(found) == len(IDLE)
    assert "odd_0" in packs.load(disk.FRONTIER, [tmp_path / "mod"]).content.ability


def test_words_that_may_work_are_let_be(tmp_path):
    cases = [
        ("deputy", "hits", given(f'{IS_HOSTILE}, who = "target"')),
        ("deputy", "round_end", doing('do = "attack", with = "revolver"')),
        ("deputy", "initiative", doing('do = "shift_initiative", by = 1')),
        ("deputy", "nixed", doing('do = "wound", who = "target"')),
        ("hostile", "nixed", doing('do = "spawn", name = "Imp"')),
        ("hostile", "round_end", doing('do = "blitz" }, { do = "wound", who = "target"')),
        ("hostile", "nixed", doing('do = "rise" }, { do = "heal"')),
        ("setting", "hits", (HEAL, "moxie = 1")),
    ]
    assert findings(tmp_path, pack(*cases)) == []


@pytest.mark.parametrize(
    ("mod", "fault"),
    [
        (pack(("hostile", "interact", [HEAL])), '"interact" never comes up for a Hostile'),
        (pack(("deputy", "used", [HEAL])), "It is for a prop."),
        (
            'terrain.tar = { extends = "freight_rail", hazard = [{ do = "activate" }] }',
            "It is for a prop.",
        ),
        (
            "hostile.claim_jumper.provoked.instructions = "
            '[{ if = [{ test = "distance", at_most = 3 }], effects = [{ do = "blitz" }] }]',
            '"distance" can never hold, as there is no "target" here',
        ),
    ],
)
def test_holders_hazards_and_orders_supply_what_they_do(tmp_path, mod, fault):
    (found,) = findings(tmp_path, mod)
    assert fault in found


def test_every_word_declares_its_needs_and_every_trigger_what_it_supplies():
    words = (*Effect.variants.values(), *Condition.variants.values())
    assert [word.tag for word in words if word.needs is None] == []
    assert set(SUPPLIES) == set(get_args(Trigger))


def test_a_word_that_declares_no_needs_raises_no_alarm(tmp_path, monkeypatch):
    monkeypatch.setattr(Heal, "needs", None)
    assert findings(tmp_path, pack(("deputy", "nixed", [HEAL]))) == []
