"""Wards, allies and quarry, the goals that name them, and what crosses to the next Stage."""

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Charge, Deploy, Interact, Leave, Mend, Move, Pass
from engine.frontier.definitions.problems import problems
from engine.frontier.queries import goals, intent
from engine.frontier.state import Phase, Status, Use
from tests.support.drills import LOOT, ability, adventure, on, stage, trait, trick
from tests.support.invariants import check_battle
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

AT_ONCE = '{ goal = "survive", text = "Last", round = 1 }'
WEST = "{ x = 0, y = 0, width = 2, height = 1 }"
AFIELD = "{ x = 20, y = 9, width = 3, height = 3 }"
FOLK = """
[familiar.cow]
name = "Cow"
ward = true
[familiar.pal]
name = "Pal"
"""


def ward(**more):
    return pioneer(part="ward", entry="cow", **more)


def ally(**more):
    return pioneer(part="ally", entry="pal", **more)


def two_stages(drawing, second="", toml="", **parts):
    """A Stage that is won when its Round ends."""
    stages = adventure(stage(AT_ONCE), stage(more=second))
    return Scene(drawing, toml=stages + FOLK + toml, **parts)


def is_met(drawing, goal, *script, toml="", **parts):
    toml += adventure(stage(f'{{ text = "Go", goal = {goal} }}')) + FOLK
    scene = Scene(drawing, toml=toml, **parts)
    scene.play(*script)
    return goals.stage_is_won(scene.battle)


@pytest.mark.parametrize(("entry", "name", "commanded"), [("pal", "@1", True), ("cow", "$1", 0)])
def test_a_recruited_ally_takes_orders_and_a_ward_does_not(entry, name, commanded):
    scene = trick("A...", f'{{ do = "recruit", familiar = "{entry}" }}', toml=FOLK)

    scene.play(on("A"))

    assert scene[name].at == (1, 0)
    assert (scene[name] in scene.battle.posse(0)) == commanded


def test_a_ward_cannot_be_commanded():
    assert "not yours" in Scene("A.W.", W=ward()).refusal(Move("W", Cell(3, 0)))


@pytest.mark.parametrize("effect", ["stun", "take_move", "take_action", "gain_overwatch"])
def test_a_ward_is_never_stunned_or_given_an_action(effect):
    scene = trick("A.W.", f'{{ do = "{effect}", who = "target" }}', W=ward())
    before = scene["W"]

    scene.play(on("W"))

    assert (scene["W"], scene.battle.activation.figure) == (before, "A")


def test_a_ward_moves_by_its_abilities_and_asks_nobody():
    roam = f'{{ do = "approach", zone = {WEST} }}'
    toml = ability("roam", "round_end", roam, more="optional = true")
    scene = Scene("....W.A", toml=toml, W=ward(abilities=["roam"]))

    scene.play(Pass())

    assert (scene["W"].at, scene.battle.round) == ((1, 0), 2)


def test_wards_and_allies_do_not_dare_or_stave_off_defeat():
    parts = {"W": ward(), "B": ally()}
    assert list(Scene("ABW", battle={"phase": Phase.AUDACIOUS}, **parts).decision.figures) == ["A"]

    scene = Scene("ABW", **parts)
    scene.play(Leave("A", Cell(0, 0)))
    assert scene.battle.outcome.reason == "left"


def test_an_ally_goes_on_to_the_next_stage_but_not_one_who_left_nor_a_ward_quarry_or_spawn():
    parts = {"B": ally(wounds=1), "C": ally(status=Status.EXITED), "W": ward(wounds=1)}
    parts |= {"q": hostile(part="quarry"), "s": hostile(part="spawn")}
    scene = two_stages("ABCW#qsb", frak=1, **parts)
    scene.play(Pass())

    assert scene.refusal(Mend("W"))
    scene.play(Mend("B"))
    assert list(scene.battle.figures) == ["A", "B", "b"]


def test_a_limit_does_not_pass_to_the_next_figure_with_the_same_id():
    uses = (Use("#1", "x", "adventure"), Use("A", "x", "adventure"), Use("", "x", "adventure"))
    scene = two_stages("A*", battle={"uses": uses})

    scene.play(Pass())

    assert scene.battle.uses == uses[1:]


def test_wards_and_those_who_disengage_need_not_withdraw_between_stages():
    parts = {"A": pioneer(abilities=["disengages"]), "W": ward(), "battle": {"phase": Phase.END}}

    assert only(two_stages("AbW", toml=trait("disengages"), **parts).play(), ev.Wounded) == []


def test_company_starts_in_its_zone_and_cannot_be_deployed_into_the_camp():
    scene = two_stages("A", f'company = [{{ familiar = "pal", zone = {AFIELD}, count = 2 }}]')

    scene.play(Pass())

    assert [
        f.area & scene.battle.stage.company[0].zone.area > 0 for f in scene.battle.pioneers
    ] == [
        False,
        True,
        True,
    ]
    assert scene.refusal(Deploy("@1", Cell(0, 30)))


def test_a_large_ally_is_deployed_only_where_all_of_it_fits():
    scene = two_stages("AB. ...", B=ally(size=2))
    scene.play(Pass(), Deploy("A", Cell(1, 31)))

    assert scene.refusal(Deploy("B", Cell(0, 30)))
    assert not scene.refusal(Deploy("B", Cell(10, 32)))


def test_a_large_ally_can_charge_and_leave_toward_the_south_east():
    giant = pioneer("revolver", part="ally", size=2)

    assert not Scene("A...b.B .......", A=giant).refusal(Charge("A", "revolver", "b"))
    assert not Scene("B... .A.. .... ....", A=giant).refusal(Leave("A", Cell(2, 2)))


def test_quarry_is_made_from_its_group_and_never_waits_in_the_hideout():
    boss = f'{{ name = "Boss", zone = {AFIELD}, size = 2, gain = {{ health = 3 }} }}'
    scene = two_stages("A.B#b", f"quarry = [{boss}]", B=pioneer(seat=1))

    scene.play(Pass(), Pass(), Pass(), rolls("deployment", 1))

    sheet = scene["b*"].sheet
    assert (sheet.name, sheet.size, sheet.profile.health) == ("Boss", 2, 8)
    battle = scene.game.rules.apply(scene.battle, ev.Nixed("b*", "test"))
    assert battle.hideout == ()


def test_a_stages_priority_comes_before_a_hostiles_own():
    scene = Scene("A.b", toml=adventure(stage(more='priority = ["farthest"]')))

    assert intent.priority_of(scene.battle, scene["b"])[:2] == ("farthest", "nearest")


def test_a_kept_prop_stays_as_it_was_and_new_props_take_other_ids():
    crate = f'placements = [{{ terrain = "crate", zone = {AFIELD} }}]'
    scene = two_stages("A!#*", f"keep = [{WEST}]\n{crate}")

    scene.play(Interact("A", "relight", "#1"), rolls("grit", 1), Pass())

    kept, new = scene.battle.props
    assert (kept.at, kept.activated, new.id, new.at.y > 0) == ((1, 0), True, "#2", True)
    check_battle(scene.battle)


@pytest.mark.parametrize(("keep", "faults"), [(AFIELD, 0), (WEST, 1)])
def test_a_goal_may_count_on_props_that_are_kept(keep, faults):
    first = stage(more=f'placements = [{{ terrain = "crate", zone = {AFIELD} }}]')
    guard = '{ goal = "protect", text = "Guard", prop = "crate", count = 1 }'
    content = content_with(adventure(first, stage(guard, f"keep = [{keep}]")))

    assert sum(fault.path[:2] == ("adventure", "scene") for fault in problems(content)) == faults


def test_a_stage_cannot_have_an_ability_that_only_a_figure_could_use():
    toml = adventure(stage(more='abilities = ["shy"]')) + ability("shy", "gunfire")

    (fault,) = (each for each in problems(content_with(toml)) if "scene" in each.path)

    assert "would never fire" in fault.message


def test_a_set_piece_is_drawn_where_it_says():
    piece = '{ x = 20, y = 9, rows = ["W2"], legend = { W = "wall" } }'
    scene = two_stages("A", f"set_pieces = [{piece}]")

    scene.play(Pass())

    board = scene.battle.board
    assert (board.terrain_id(Cell(20, 9)), board.elevation(Cell(21, 9))) == ("wall", 2)


@pytest.mark.parametrize(("status", "met"), [(Status.NIXED, True), (Status.DEPLOYED, False)])
def test_a_hunt_ends_with_the_quarry_nixed(status, met):
    boss = f'quarry = [{{ name = "Boss", zone = {AFIELD} }}]'
    toml = adventure(stage('{ goal = "hunt", text = "Go" }', boss))
    scene = Scene("A.q", toml=toml, q=hostile(part="quarry", status=status))

    assert goals.stage_is_won(scene.battle) is met


def test_protect_needs_enough_props_standing():
    goal = '"protect", prop = "crate", count = 2'

    assert [is_met(drawing, goal) for drawing in ("A**", "A*")] == [True, False]


def test_deliver_needs_the_load_carried_into_the_zone():
    goal, lift = f'"deliver", prop = "crate", zone = {WEST}, count = 1', Interact("A", "lift", "#1")

    assert not is_met("..A*", goal, lift, toml=LOOT)
    assert is_met("..A*", goal, lift, Move("A", Cell(1, 0)), toml=LOOT)


def test_escort_needs_the_ward_in_the_zone():
    goal = f'"escort", familiar = "cow", zone = {WEST}, count = 1'

    assert [is_met(drawing, goal, W=ward()) for drawing in ("W.A", "A.W")] == [True, False]


def test_gather_needs_pioneers_near_the_ward():
    goal = '"gather", familiar = "cow", within = 2, count = 1'

    assert [is_met(drawing, goal, W=ward()) for drawing in ("W.A", "W..A")] == [True, False]


def test_moxie_earned_in_a_stages_last_round_does_not_count_against_the_next_stages_start():
    gift = ability("gift", "stage_start", '{ do = "gain_moxie" }')
    scene = two_stages("A", toml=gift, A=pioneer(abilities=["gift"], moxie=3, moxie_earned=3))

    scene.play(Pass(), Pass())

    assert (scene.battle.stage_number, scene["A"].moxie) == (2, 4)
