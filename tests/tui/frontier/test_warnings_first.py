"""What could kill a Pioneer is on a small screen before it happens."""

import re

import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack, Interact
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Boon
from tests.support.drills import ability, brute
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tests.tui.frontier.test_chain_preview import said
from tests.tui.frontier.test_forecasting import OURS_FIRST, idle
from tui.battle.recap import Recap
from tui.battlefield.info import Info
from tui.frontier import panels
from tui.frontier.acting import ActingPrompt
from tui.frontier.happenings import happening
from tui.presenting.happenings import Arrival, Harm, Speech
from tui.toolkit import text
from tui.toolkit.text import Span, line

PHASE = """
lone = true
[[hostile.brute.phases]]
name = "Fury"
health = 4
effects = [
    { do = "say", lines = ["Come here."] },
    { do = "summon", hostile = "scornid", times = 2 },
    { do = "for_each", side = "enemy", effects = [{ do = "push", who = "target", distance = -3 }] },
    { do = "inflict", status = "burning", amount = 2 },
]
"""
FURY = "summon Scornid ×2, drag every Pioneer 3 closer, gain Burning 2."


def boss_fight(health=5, more="", **ours):
    boss = hostile("brute", part="loner", health=health)
    field = "A......b.. " + ".......... " * 3
    return Scene(field, toml=brute(more=PHASE) + more, A=pioneer("revolver", **ours), b=boss)


def plan_of(scene, answer):
    return ActingPrompt(scene.decision, show_odds=True).explain(answer)[2]


def test_a_shot_that_may_start_a_phase_says_how_likely_that_is_and_what_follows():
    head, starts, so, *_ = said(plan_of(boss_fight(), Attack("A", "revolver", "b"))).splitlines()

    wound = re.search(r"wound\D*(\d+%)", head)[1]
    assert starts == f"Starts Fury {wound}: {FURY}"
    assert so == "If so: A goes 3 east"


def test_a_shot_that_cannot_reach_a_phase_does_not_mention_it():
    assert "Fury" not in said(plan_of(boss_fight(health=20), Attack("A", "revolver", "b")))


def test_an_ability_that_starts_a_phase_says_so():
    wound = '{ do = "wound", who = "target" }'
    jab = ability("jab", "interact", wound, more='target = { side = "hostile", within = 9 }')

    plan = plan_of(boss_fight(more=jab, abilities=["jab"]), Interact("A", "jab", "b"))

    assert f"Starts Fury: {FURY}" in said(plan)


def test_a_listener_hears_of_a_phase_before_firing_and_on_examining(tmp_path):
    listener = Listener.at_scene(tmp_path, boss_fight())

    assert "Starts Fury" in listener.say("fire b")
    assert "Fury at 4 Health: summon Scornid" in listener.say("examine b")


@pytest.mark.parametrize(
    ("width", "told"), [(32, "  Burning 2 · Fury at ♥4"), (44, "5/5 · Burning 2")]
)
def test_a_bosss_statuses_are_named_in_the_panel(width, told):
    battle = boss_fight().battle
    battle = RULEBOOK.apply(battle, ev.StatusChanged("b", "burning", 2))

    rows = [text.plain(row) for row in panels.hostiles_panel(battle, width).rows]

    assert rows[0].startswith("b Brute")
    assert rows[1].endswith(told)


def test_the_workings_of_a_shot_come_last():
    plan = plan_of(boss_fight(), Attack("A", "revolver", "b")).adding(line("More"))

    assert said(plan).splitlines()[-2] == "More"
    assert " dice at " in said(plan).splitlines()[-1]


def test_short_of_room_a_hint_goes_first_and_a_vital_line_never():
    hint, *others, vital = map(line, ["hint", "one", "two", "three", "vital"])
    info = Info([hint, *others, vital], vital=[vital], spare=[hint])

    def shown(height, width=40):
        return [text.plain(row) for row in info.fitted(width, height)]

    assert shown(5) == ["hint", "one", "two", "three", "vital"]
    assert shown(4) == ["one", "two", "three", "vital"]
    assert shown(3) == ["one", "two", "vital · x shows 1 more line"]
    assert shown(3, width=22) == ["one", "vital", "x shows 2 more lines"]


def test_every_rise_in_the_chance_of_a_nix_is_shown(tmp_path):
    burn = '{ do = "for_each", side = "pioneer", effects = [{ do = "wound", who = "target" }] }'
    phase = (
        f'lone = true\n[[hostile.brute.phases]]\nname = "Fury"\nhealth = 4\neffects = [{burn}]\n'
    )
    frail = pioneer("revolver", health=1)
    rows = ["A......b..", "B.........", "C.........", *[".........."] * 13]
    boss = hostile("brute", part="loner", health=5)
    scene = Scene(" ".join(rows), toml=brute(more=phase), A=frail, B=frail, C=frail, b=boss)

    screen = idle(at_scene(tmp_path, scene).press("1", "f")).screen

    assert " shows " in screen
    assert len(re.findall(r"Nix \S+→", screen)) == 3, screen


def test_a_dazed_hostile_is_shown_with_what_it_will_still_do(tmp_path):
    push = '{ do = "push", who = "target", distance = 3 }'
    gust = f'{{ do = "for_each", side = "enemy", within = 3, effects = [{push}] }}'
    toml = brute(more='abilities = ["reek"]') + ability("reek", "round_end", gust)

    def scene():
        dazed = hostile("brute", boons=(Boon("shove", "dazed", 1, "round"),))
        turn = OURS_FIRST | {"initiative": {"@0": 1, "brute": 6}}
        return Scene("B......A.b", toml=toml, b=dazed, battle=turn)

    screen = idle(at_scene(tmp_path, scene())).screen

    assert "dazed: no Order" in screen
    assert re.search(r"still: reek → A +│", screen)
    assert "still: reek on A" in Listener.at_scene(tmp_path, scene()).say("hostiles")


def test_the_recap_names_every_fallen_pioneer_and_a_bosss_healing():
    recap, names = Recap(), ["Caleb Thistlewood", "Nadia Quennell", "Arlo Featherstone"]
    recap.note(Harm("d", Span("Doc"), True, amount=1, by=Span("Stove Bandit b5")))
    for name in names:
        recap.note(Harm(name, Span(name), True, 0, "Nixed", Span("Stove Bandit b5"), fell_on=1))
    recap.note(Arrival("t1", Span("Saddle Tramp")))
    recap.note(Speech(line("Ha!")))
    recap.note(happening(boss_fight().battle, ev.Healed("b", 3)))

    told = "\n".join(map(text.plain, recap.lines(())))

    assert all(f"{name} Nixed" in told for name in names)
    assert "Healed: Brute +3♥" in told
