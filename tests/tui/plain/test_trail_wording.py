"""Targets, names, refusals and defeats are told so that a listener can act on them."""

import pytest
from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.answers import Pass
from engine.frontier.campaign.reports import Result
from engine.frontier.campaign.state import Job
from engine.frontier.state import Outcome
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, content_with, hostile, pioneer, rolls
from tests.support.trail import Trail
from tests.tui.frontier.test_goal_notice import STAGE
from tests.tui.plain.test_plain_battles import field
from tui.frontier import words
from tui.frontier.campaign import draft_words, sentences
from tui.frontier.plain import survey
from tui.frontier.plain.log import SpokenLog
from tui.presenting.speech import spoken

BEACONS = 'goals = [{ goal = "activate", text = "Light", prop = "beacon", count = 2 }]'
CALVES = """
company = [{ familiar = "thunderhorn_calf", zone = { x = 0, y = 0, width = 2, height = 2 } }]

[[adventure.scene.stages.goals]]
goal = "escort"
text = "Pen the calves"
familiar = "thunderhorn_calf"
zone = { x = 18, y = 0, width = 2, height = 2 }
count = 2
"""
PUMPS = """
goals = [
    { goal = "protect", text = "Pumps", prop = "crate", count = 1 },
    { goal = "survive", text = "Hold", round = 3 },
]
"""


def renamed(battle, figure, **sheet):
    others = dict(battle.figures)
    old = others.pop(figure)
    new = evolve(old, id=sheet["id"], sheet=evolve(old.sheet, **sheet))
    return evolve(battle, figures=others | {sheet["id"]: new})


def test_targets_name_a_missiles_target_and_keep_the_other_guns(tmp_path):
    scene = field("...A........b", A=pioneer("rocket_tube", "carbine"))

    heard = Listener.at_scene(tmp_path, scene).say("targets")

    assert "9 east, Rocket Tube on Dummy b, " in heard
    assert "catches Dummy b" in heard
    assert heard.count("9 east, Carbine on Dummy b, ") == 1


def test_an_id_that_cannot_be_said_gives_way_to_the_name():
    battle = Scene("A..b.c.d").battle
    battle = renamed(battle, "A", id="@3", name="Wren")
    battle = renamed(battle, "b", id="t*", name="Elder Pruitt", part="quarry")
    battle = renamed(battle, "c", id="t+", name="Younger Pruitt", part="quarry")

    assert spoken(words.ids(battle, ["@3", "t*", "t+", "d"])) == (
        "Wren, Elder Pruitt, Younger Pruitt, d"
    )
    assert spoken(words.name(battle, "t+")) == "Younger Pruitt"
    assert words.name(battle, "t+").text == "Younger Pruitt t+"
    places = survey.objectives(battle, battle.figures["@3"].at)
    assert [each.name for each in places] == ["Elder Pruitt", "Younger Pruitt"]


def test_a_loner_arrives_by_name_alone():
    battle = renamed(Scene("A..b").battle, "b", id="O!", name="Silas", part="loner")
    log = SpokenLog(dice=False)

    log.tell(battle, ev.Deployed("O!", battle.figures["O!"].at))

    assert spoken(log.lines[-1]) == "Silas rides in alone."


def with_tools():
    rider = pioneer("revolver", abilities=["signal_mirror"], gear=["field_medkit"], wounds=1)
    return field("c#.A..b...........d", A=rider)


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("d", "Dummy d is too far: Signal Mirror reaches 10."),
        ("c", "Dummy c is out of sight."),
        ("z", "Signal Mirror cannot be used on Z."),
        ("south 1", "Signal Mirror cannot be aimed there."),
    ],
)
def test_a_tool_says_why_it_cannot_be_used_there(tmp_path, target, reason):
    heard = Listener.at_scene(tmp_path, with_tools()).say("pick a", f"use mirror {target}")

    assert heard == f'{reason} Say "use" for a list.'


@pytest.mark.parametrize(
    ("typed", "deed"),
    [
        ("use patch", "patch up"),
        ("use patch up", "patch up"),
        ("use medkit", "patch up"),
        ("Patch Up", "patch up"),
        ("signal mirror", "signal mirror"),
        ("mirror b", "signal mirror"),
        ("revolver b", "fire"),
    ],
)
def test_an_action_answers_to_any_name_that_it_is_listed_by(tmp_path, typed, deed):
    heard = Listener.at_scene(tmp_path, with_tools()).say("pick a", typed)

    assert heard.endswith(f"Enter to {deed}.")


def test_no_refusal_names_the_tab_key(tmp_path):
    heard = Listener.at_scene(tmp_path, with_tools()).say("pick a", "fire south 1")

    assert heard == 'Aim at a target. Say "fire" for a list.'


def test_a_brawl_is_given_as_what_keeps_a_pioneer_from_an_objective(tmp_path):
    listener = Listener.at_scene(tmp_path, field("..!Ab....!", toml=STAGE.format(BEACONS)))

    assert listener.say("objectives", "1") == "A is Brawling: fight or Withdraw."


def test_places_with_one_bearing_are_told_apart(tmp_path):
    rows = "........! A.......! ........! Z........"
    listener = Listener.at_scene(tmp_path, Scene(rows, toml=STAGE.format(BEACONS)))

    said = [row.partition(". ")[2] for row in listener.say("objectives").splitlines()]
    assert sorted(said) == [
        "Beacon, 1 north 8 east.",
        "Beacon, 1 south 8 east.",
        "Beacon, 8 east.",
    ]


def test_no_two_exits_sound_alike(tmp_path):
    rows = ["." * 9] * 4 + ["...A..Z.."] + ["." * 9] * 4
    heard = Listener.at_scene(tmp_path, Scene(" ".join(rows))).say("leave")

    said = [row.partition(". ")[2] for row in heard.splitlines()]
    assert len(set(said)) == len(said) == 3
    assert said[0].startswith("1 north 3 west, ")


def test_a_defeat_names_the_goal_that_failed():
    scene = Scene("A..b", toml=STAGE.format(PUMPS), battle={"round": 3})
    log = SpokenLog(dice=False)

    ended = scene.play(Pass())[-1]
    log.tell(scene.battle, ended)

    assert spoken(log.lines[-1]) == "Defeat. Goal failed: Pumps."


def test_a_campaign_names_the_goal_that_failed():
    job = Job(adventure="water_rights", setting="verdant_field", groups=(), seed=1)
    result = Result(outcome=Outcome(False, "out_of_time"), stage=1, rounds=4, deeds=())

    assert sentences.outcome(content_with(), job, result) == "Goal failed: Pumps."


def bitten(victim, **more):
    turn = {"scornid": 1, "@0": 12}
    parts = {"V": victim, "b": hostile("scornid")}
    return field("A.........Vb.......W", initiative=turn, **parts, **more)


def calf():
    return pioneer(part="ward", entry="thunderhorn_calf", health=1, agility=0)


def test_too_few_calves_left_is_told_before_the_turn_can_be_ended(tmp_path):
    def scene():
        scene = bitten(calf(), W=calf(), toml=STAGE.format(CALVES))
        scene.play(rolls("fight", 2, 3), rolls("dodge", 12, 12))
        return scene

    notice = "The goal is out of reach."
    assert notice in Listener.at_scene(tmp_path, scene()).heard
    assert notice in at_scene(tmp_path, scene()).screen


@pytest.mark.parametrize(
    ("victim", "goals", "default"),
    [
        (pioneer(health=1), BEACONS, 2),
        (pioneer(health=1, handler="A", entry="thunderhorn_calf"), BEACONS, 1),
        (pioneer(health=1, handler="A", entry="thunderhorn_calf"), CALVES, 2),
    ],
)
def test_enter_spends_no_frak_on_a_familiar_that_no_goal_needs(tmp_path, victim, goals, default):
    scene = bitten(victim, frak=2, toml=STAGE.format(goals))
    scene.play(rolls("fight", 2, 3))

    heard = Listener.at_scene(tmp_path, scene).heard

    assert "2. FRAK: reroll its dice" in heard
    assert f"Enter takes {default}" in heard


def test_a_recruit_with_no_saddle_is_said_to_have_none(tmp_path):
    player = Trail(1, length="sundown").player(tmp_path).press(*["enter"] * 4)

    joins, _ = draft_words.terms(player.controller.state, 0, "jailbird")

    assert spoken(joins) == "a Veteran Deputy joins, with no saddle: only 4 ride"
