"""The headline, the panels, the cards and the log say what is so now."""

import pytest
from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.answers import Attack, Overwatch, Pass
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Boon
from tests.support.drills import adventure, stage
from tests.support.scene import Scene, hostile, pioneer, rolls
from tui.battle.short_log import ShortLog
from tui.frontier import examining, headline, panels, present_values
from tui.frontier.happenings import happening
from tui.frontier.log import BattleLog
from tui.frontier.previews import Previews
from tui.toolkit import text
from tui.toolkit.text import plain


def with_goal(goal, drawing="A..b", **more):
    toml = f"""
        [adventure.scene]
        name = "Scene"
        [[adventure.scene.stages]]
        name = "Scene"
        camp = {{ x = 0, y = 0, width = 6, height = 4 }}
        lairs = [{{ x = 0, y = 0, width = 36, height = 36 }}]
        goals = [{{ text = "Goal", {goal} }}]
    """
    return Scene(drawing, toml=toml, battle=more).battle


def told(battle, *events):
    log = BattleLog()
    for event in events:
        log.tell(battle, event)
        battle = RULEBOOK.apply(battle, event)
    return [plain(line) for line in log.lines]


def card(scene, mark):
    return "\n".join(map(plain, examining.glance(scene.battle, scene[mark].at, None)))


@pytest.mark.parametrize(("nixed", "shown"), [(3, "Goal 3/8"), (25, "Goal 8/8")])
def test_a_goal_counts_no_further_than_its_mark(nixed, shown):
    battle = with_goal('goal = "nix", count = 8', hostiles_nixed=nixed)

    assert plain(headline.goal_progress(battle)) == shown


def test_a_goal_to_survive_is_no_tally_and_is_not_met_as_its_last_round_begins():
    (shown,) = headline.goal_progress(with_goal('goal = "survive", round = 4', round=4))

    assert (shown.text, shown.role) == ("Goal (survive 4 Rounds)", "title")


def test_a_goal_to_protect_says_how_many_stand_and_how_many_must():
    battle = with_goal('goal = "protect", prop = "crate", count = 2', "A.***b")

    assert plain(headline.goal_progress(battle)) == "Goal 3 (keep 2)"


@pytest.mark.parametrize(("width", "shown"), [(80, "Turns: ►You, Scornid"), (50, "Next: Scornid")])
def test_the_order_of_play_names_the_sides(width, shown):
    battle = Scene("A..b", b=hostile("scornid")).battle
    battle = evolve(battle, initiative={"scornid": 1} | battle.initiative)

    assert plain(headline.headline(battle, width)).endswith(shown)


def test_hostiles_of_the_same_health_are_listed_together():
    scene = Scene("A.bcd", b=hostile(health=3), c=hostile(health=3, wounds=2), d=hostile(health=3))

    row = plain(panels.hostiles_panel(scene.battle, 28).rows[0])

    assert " ".join(row.split()) == "Dummy b d ♥3, c ♥1"


def test_a_card_shows_present_health_moxie_and_boosts():
    scene = Scene("A..b", A=pioneer(aim=6, health=3, moxie=1, wounds=1))
    now = evolve(scene["A"], moxie=3, boons=(Boon("drill", "checks", 1, "round"),))
    battle = scene.battle.with_figure(now)

    _, numbers = map(plain, examining.glance(battle, now.at, None))
    sheet = panels.posse_panel(battle, 0, "A", 40).details()

    assert {"Aim 6+1", "Health 2/3", "Moxie 3"} <= set(numbers.split("  "))
    assert numbers in map(plain, sheet.rows)


def test_a_card_marks_an_empty_rifle_and_the_uses_left():
    arms = pioneer(
        "sniper_rifle", "slow_dynamite", fired={"sniper_rifle": 9}, used={"slow_dynamite": 1}
    )

    assert "Sniper Rifle (empty), Slow Dynamite (1 left)" in card(Scene("A..b", A=arms), "A")


@pytest.mark.parametrize(
    ("weapon", "rounds_left", "when"),
    [
        ("frag_grenade", 0, "when the Round ends"),
        ("slow_dynamite", 1, "when Round {last} ends"),
        ("slow_dynamite", 0, "only after the last Round"),
    ],
)
def test_a_grenades_plan_says_when_it_goes_off(weapon, rounds_left, when):
    scene = Scene("A....b", A=pioneer(weapon))
    last = scene.battle.last_round
    battle = evolve(scene.battle, round=last - rounds_left)

    plan = Previews(battle, scene["A"], True, True).launch(weapon, scene["b"].at, 0)

    assert when.format(last=last) in plain(plan.lines[1])


def test_an_ability_that_fires_unasked_is_named_only_if_something_comes_of_it():
    scene = Scene("A....b")
    rolls_on, step = (
        ev.AbilityUsed("wagon_rolls", "A"),
        ev.Moved("A", (scene["A"].at._replace(x=1),)),
    )

    assert told(scene.battle, rolls_on, ev.RoundEnded()) == []
    assert told(scene.battle, rolls_on, step)[0] == "A: The Wagon Rolls."


def test_the_nixed_are_not_said_to_be_suppressed():
    enforcer = pioneer("revolver", abilities=["enforcer_suppress"])
    scene = Scene("A....b...c", A=enforcer, b=hostile(health=1))
    start = scene.battle
    scene.play(Attack("A", "revolver", "b"), rolls("aim", 1, 12, 12), rolls("dodge", 12))
    scene.play(Overwatch("A"))
    events = list(scene.game.history.events)

    assert ev.AbilityUsed("enforcer_suppress", "A", "b") in events
    assert "uppress" not in " ".join(told(start, *events))


def test_an_initiative_die_that_stays_as_it_was_is_not_told():
    assert told(Scene("A..b").battle, ev.InitiativeTaken("@0", 1)) == []


def test_an_ability_is_not_said_to_be_used_on_whoever_set_it_off():
    battle = Scene("A..b", b=hostile("slag_longhorn")).battle

    lines = told(battle, ev.AbilityUsed("longhorn_gun_shy", "b", "A"), ev.SpecialChanged("b", 1))

    assert lines == ["Slag Longhorn b: Gun-Shy."]


def test_a_wound_from_an_order_gives_the_orders_name():
    battle = Scene("A..b", b=hostile("blister_tick")).battle

    assert told(battle, ev.Wounded("b", 1, "ripen"))[0].endswith("from Ripen")


def keeping_crates(count, drawing="A.***b"):
    goal = f'{{ goal = "protect", text = "Save the crates", prop = "crate", count = {count} }}'
    more = f"orders_first = true\nbonus = [{{ goal = {goal}, coin = 5 }}]"
    return Scene(drawing, toml=adventure(stage(more=more)), frak=3).battle


@pytest.mark.parametrize(
    ("count", "said"), [(2, "1 to spare"), (3, "none to spare"), (4, "missed")]
)
def test_a_bonus_to_protect_says_how_many_can_be_spared(count, said):
    shown = plain(headline.bonus_progress(keeping_crates(count)))

    assert shown == f"Bonus: Save the crates ({said})"


@pytest.mark.parametrize("width", [78, 60, 40])
def test_with_orders_on_show_the_headline_keeps_frak(width):
    assert "FRAK 3" in plain(headline.headline(keeping_crates(2), width))


def test_an_ability_and_the_boost_that_it_gives_share_a_line_of_the_log():
    scene = Scene("A...b", A=pioneer(abilities=["quirk_superstitious"]))
    events = scene.play(Pass())

    lines = map(plain, BattleLog().read((scene.battle, event) for event in events))

    assert f"{scene['A'].sheet.name}: Superstitious. Checks -1 for this Round." in list(lines)


def test_a_piece_with_two_abilities_is_examined_once():
    scene = Scene("A.b", A=pioneer(abilities=["ten_gallon_hat", "ten_gallon_hat_brim"]))

    rows = map(text.plain, present_values.abilities(scene.battle, scene["A"]))

    assert sum(row.startswith("Ten-Gallon Hat") for row in rows) == 1


def short_log(battle, *events):
    log = ShortLog(BattleLog())
    for event in events:
        log.tell(battle, event, happening(battle, event))
    return [text.plain(each) for each in log.lines]


def test_a_free_shot_is_not_said_to_be_at_the_hostile_who_gave_the_chance():
    battle = Scene("A.b.c").battle

    told = short_log(battle, ev.AbilityUsed("pistoleer_too_slow", "A", "b"), ev.Stunned("c"))

    assert told[0] == "A: Too Slow."


def test_the_victim_of_a_blast_is_named_once():
    battle = Scene("A.b", b=hostile(health=5)).battle
    caught = ev.Attacked("A", "b", "frag_grenade", "blast", hit=1, wound=1, nix=0)

    (told,) = short_log(battle, caught, ev.Wounded("b", 3, "frag_grenade", "A"))

    assert told == "Dummy b -3♥ · caught in the blast"
