"""What a planned move shows, the warnings, moving the whole Posse, and the animations."""

import re
from itertools import combinations

import pytest

from engine.board.cells import Cell, distance
from engine.frontier.state import Grenade, Phase
from engine.kernel.events import Answered, Source
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tests.tui.frontier.test_acting_by_keys import field
from tui.frontier import panels
from tui.toolkit import text

MISS = rolls("aim", 12, 12, 12)


def open_ground(*rows):
    return " ".join(row.ljust(36, ".") for row in ("", "", *rows, "", ""))


def test_a_planned_move_gives_the_odds_that_the_shot_will_have(tmp_path):
    scene = Scene(field("...A.....b"), A=pioneer("revolver"), b=hostile(armor=2))
    player = at_scene(tmp_path, scene)

    assert "then Revolver → b · wound 30%" in player.press("l").screen
    assert "wound █░░░ 30%" in player.press("enter", "f").screen


def test_a_planned_move_tells_cover_from_open_ground_for_each_hostile(tmp_path):
    scene = Scene(field("b...A.=....c"))

    assert "open to b · light cover from c" in at_scene(tmp_path, scene).press("1", "l").screen


def test_a_move_that_takes_every_action_promises_no_shot(tmp_path):
    scene = Scene(field("A................b"), A=pioneer("revolver"))

    screen = at_scene(tmp_path, scene).press("L", "L").screen

    assert "0 AP left" in screen
    assert "Revolver →" not in screen


def test_hidden_odds_stay_hidden_in_a_planned_move(tmp_path):
    scene = Scene(field("...A.....b"), A=pioneer("revolver"))

    screen = at_scene(tmp_path, scene, show_odds=False).press("l").screen

    assert "then Revolver → b" in screen
    assert "%" not in screen


def test_a_planned_move_puts_a_soft_target_before_a_nearer_one_in_armor(tmp_path):
    scene = Scene(field("b..A.....c"), A=pioneer("revolver"), b=hostile(armor=3))

    assert re.search(r"→ c · wound \d+% · or b", at_scene(tmp_path, scene).press("1", "l").screen)


def test_friendly_fire_takes_one_more_enter_even_when_repeated(tmp_path):
    scene = Scene(field("...A.B..c"), A=pioneer("revolver"), c=hostile(health=9))
    hit = rolls("aim", 2, 2, 2), rolls("dodge", 1, 1, 1)
    player = at_scene(tmp_path, scene, *hit, *hit)

    assert "That could hit B." in player.press("1", "f", "f", "enter").screen
    assert scene.battle.activation is None
    assert "Enter fire anyway" in player.press("enter", ".", ".").rows[-1]
    assert scene.battle.activation.actions == 1
    assert player.press("enter").state.activation.actions == 0


@pytest.mark.parametrize("key", ["escape", "h", "2", "tab", "+", "m"])
def test_a_change_of_mind_drops_the_warned_plan(tmp_path, key):
    player = at_scene(tmp_path, Scene(field("...A.B..c"), A=pioneer("revolver")))

    assert "anyway" in player.press("1", "f", "f", "enter").screen
    assert "anyway" not in player.press(key).screen


def test_a_move_into_a_hazard_takes_one_more_enter(tmp_path):
    scene = Scene(field("...A~"))
    player = at_scene(tmp_path, scene).press("l", "enter")

    assert "That way goes into" in player.screen
    assert scene["A"].at == Cell(3, 2)


def test_stopping_in_a_coming_blast_takes_one_more_enter(tmp_path):
    scene = Scene(field("...A"), battle={"grenades": (Grenade("", "frag_grenade", Cell(7, 2)),)})
    player = at_scene(tmp_path, scene).press(*"llll", "enter")

    assert "inside a coming blast" in player.screen
    assert player.press("enter").state.figures["A"].at == Cell(7, 2)


@pytest.mark.parametrize(("weapons", "warned"), [(["revolver"], True), ([], False)])
def test_the_last_pioneer_is_warned_only_of_an_attack_still_open(tmp_path, weapons, warned):
    scene = Scene(open_ground("A..........b"), A=pioneer(*weapons))

    player = at_scene(tmp_path, scene).press("l", "enter", "E")

    assert ("A can still attack." in player.screen) == warned
    assert scene.battle.round == (1 if warned else 2)


def test_a_tip_is_taken_with_one_enter_whatever_it_risks(tmp_path):
    player = at_scene(tmp_path, Scene(field("...A.B..c"), A=pioneer("revolver")))
    attack = player.press("1", "f", "f").page.controls.plan()

    assert attack.warning
    assert not player.page.controls.prompt.explain(attack.answers[0])[2].warning


def test_one_key_moves_the_posse_in_loose_order_round_bad_ground(tmp_path):
    scene = Scene(open_ground('A...~~."', 'B...~~."', "C......."))

    player = at_scene(tmp_path, scene).press(*"LLLL", "M")

    places = [scene[each].at for each in "ABC"]
    moves = [e for e in scene.game.history.events if hasattr(e, "path")]
    trodden = {scene.battle.board.terrain_id(cell) for move in moves for cell in move.path}
    assert all(cell.x >= 8 for cell in places)
    assert all(distance(a, b) > 1 for a, b in combinations(places, 2))
    assert trodden == {scene.battle.board.terrain_id(Cell(0, 0))}
    assert player.state.round == 2
    answers = (e for e in scene.game.history.events if isinstance(e, Answered))
    assert Source.BOT not in {each.source for each in answers}


def test_the_posse_holds_up_just_short_of_sighting_a_hostile_and_the_turn_goes_on(tmp_path):
    scene = Scene(open_ground("..A...............b", "", "B"))
    player = at_scene(tmp_path, scene).press(*"LLLL", "M")

    assert "b is just ahead. The Posse holds up." in player.screen
    assert distance(scene["A"].at, scene["b"].at) == 13
    assert 13 <= distance(scene["B"].at, scene["b"].at) < distance(Cell(0, 4), scene["b"].at)
    assert (scene["A"].overwatch, scene.battle.activation.figure) == (2, "B")


def test_the_posse_is_not_moved_as_one_with_a_hostile_in_sight(tmp_path):
    scene = Scene(open_ground("A...........b", "", "B"))

    screen = at_scene(tmp_path, scene).press("L", "M").screen

    assert f"A has {scene['b'].sheet.name} b in sight." in screen
    assert scene["B"].at == Cell(0, 4)


def test_the_posse_asks_where_to_go_if_the_cursor_is_on_one_of_it(tmp_path):
    scene = Scene(open_ground("A", "", "B"))
    player = at_scene(tmp_path, scene)

    assert "where the Posse should head" in player.press("M").screen
    assert "Move the Posse: 2 Pioneers" in player.press("L", "L").screen
    assert player.press("enter").state.figures["B"].at.x > 5


def test_a_posse_that_can_get_no_nearer_says_so(tmp_path):
    assert "can get nearer" in at_scene(tmp_path, Scene(open_ground("A"))).press("l", "M").screen


def shown(player):
    """Every frame of what is playing."""
    screens = []
    while player.page.delay() is not None:
        screens.append(player.screen)
        player.page.tick()
    return screens


def test_a_tracer_travels_and_its_victim_falls(tmp_path):
    scene = Scene(field("...A........b"), A=pioneer("revolver"), b=hostile(health=1))
    dice = rolls("aim", 2, 12, 12), rolls("dodge", 12)

    screens = shown(at_scene(tmp_path, scene, *dice, speed="normal").press("f", "enter"))

    places = [screen.index("**") for screen in screens if "**" in screen]
    assert len(places) > 2
    assert places == sorted(set(places))
    assert "\\_" in screens[-2]
    assert "__" in screens[-1]


def test_a_blast_spreads(tmp_path):
    grenades = (Grenade("", "frag_grenade", Cell(12, 2)),)
    scene = Scene(open_ground("A"), battle={"grenades": grenades})

    screens = shown(at_scene(tmp_path, scene, speed="normal").press("e"))

    sizes = [screen.count("##") for screen in screens if "##" in screen]
    assert len(sizes) > 1
    assert sizes == sorted(set(sizes))


def test_a_key_during_ones_own_shot_does_its_usual_work(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, MISS, MISS, speed="slow").press("f", "enter")

    assert player.page.delay()
    assert player.press(".").state.activation.actions == 0


def test_nothing_is_animated_at_instant_speed(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))

    assert shown(at_scene(tmp_path, scene, MISS).press("f", "enter")) == []


def test_a_big_group_in_a_narrow_panel_keeps_each_health_after_its_name(tmp_path):
    battle = Player(tmp_path).battle(seed=3, rep=40, players=2).press("enter", "enter").state

    rows = [text.plain(row) for row in panels.hostiles_panel(battle, 28).rows]

    assert max(map(len, rows)) <= 28
    assert len(battle.hostiles) > 8
    for each in battle.hostiles:
        after_its_name = " ".join(rows).partition(f"{each.id} ")[2]
        assert after_its_name.partition("♥")[2].startswith(str(each.health_left))


@pytest.mark.parametrize(
    ("size", "extras"),
    [((120, 40), []), ((160, 50), ["Sheet"]), ((200, 60), ["Sheet", "Their Orders"])],
)
def test_a_larger_terminal_shows_more(tmp_path, size, extras):
    screen = Player(tmp_path, size).battle().press("enter").screen

    assert [title for title in ("Sheet", "Their Orders") if f"─ {title} " in screen] == extras


def test_the_pick_goes_to_whoever_is_nearest_a_hostile(tmp_path):
    player = at_scene(tmp_path, Scene(open_ground("A...C...B" + "." * 20 + "d")))

    assert player.page.controls.figure == "B"
    assert player.press("e").page.controls.figure == "C"


def test_daring_starts_on_whoever_has_moxie_and_spends_it_unless_told_not_to(tmp_path):
    phase = {"phase": Phase.AUDACIOUS, "turn": None}
    player = at_scene(tmp_path, Scene(field("...A.B"), B=pioneer(moxie=1), battle=phase))

    assert re.search("B dares.*1 Moxie.*pass 100%", player.press("d").screen)
    assert "pass 50%" in player.press("-").screen
