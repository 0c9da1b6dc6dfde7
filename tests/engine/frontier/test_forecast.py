import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Move, Pass
from engine.frontier.forecast.dangers import Danger
from engine.frontier.forecast.sampling import Forks, forecast
from engine.frontier.queries.odds import odds
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Grenade, Phase
from engine.kernel.forks import spread_dice
from tests.support.combat import raid, strike
from tests.support.scene import Scene, hostile, pioneer

OURS_FIRST = {"initiative": {"@0": 1, "raider": 6}, "turn": "@0", "had_turn": frozenset(["@0"])}
GUN = "max_range = 12, dice = 2"


def threatened(drawing, weapon=GUN, **parts):
    """The Posse's turn, after which each raider attacks once."""
    return raid(drawing, weapon, battle=OURS_FIRST, **parts)


def ahead(scene, *answers):
    scene.play()
    return forecast(RULEBOOK, scene.game.view(0), answers)


def test_one_attack_is_certain_and_has_its_exact_odds():
    scene = threatened("A....r")
    exact = odds(strike(scene, "arm", target="A", attacker="r"))

    made = ahead(scene)

    assert made.dangers["A"] == pytest.approx((1, exact.wound, exact.nix))
    (threat,) = made.threats
    assert (threat.attacker, threat.target, threat.is_certain) == ("r", "A", True)


def test_two_attacks_on_one_figure_add_up_and_only_the_first_is_certain():
    scene = threatened("q..A....r", q=hostile("raider"), A=pioneer(health=9))
    spared = 1 - odds(strike(scene, "arm", target="A", attacker="r")).wound

    made = ahead(scene)

    assert made.dangers["A"].hurt == pytest.approx(1 - spared**2)
    assert {each.attacker: each.is_certain for each in made.threats} == {"q": True, "r": False}


def test_a_move_out_of_sight_passes_the_danger_to_whoever_is_left():
    scene = threatened(".##...\nB.A..r\n.##...")

    assert ahead(scene).dangers["B"] == Danger()
    after = ahead(scene, Move("A", Cell(0, 0))).dangers
    assert (after["A"].attacked, after["B"].attacked) == (0, 1)


def test_a_shot_that_may_nix_the_attacker_cuts_the_danger_by_as_much():
    scene = threatened("A....r", A=pioneer("revolver"), r=hostile("raider", health=1))
    nix = odds(strike(scene, "revolver", target="r")).nix

    made = ahead(scene, Attack("A", "revolver", "r"))

    assert made.dangers["r"].out == pytest.approx(nix)
    assert made.dangers["A"].attacked == pytest.approx(1 - nix, abs=0.15)
    assert not any(each.is_certain for each in made.threats if each.attacker == "r")


def test_a_hazard_on_the_way_counts_and_with_no_dice_the_forecast_is_exact():
    made = ahead(Scene("A~" + "." * 20 + "b"), Move("A", Cell(1, 0)))

    assert made.dangers["A"] == Danger(attacked=0, hurt=1, out=0)
    assert made.is_exact


def test_a_blast_at_the_end_of_the_round_counts_and_a_later_one_does_not():
    def danger(due):
        grenades = (Grenade("b", "frag_grenade", Cell(0, 0), due),)
        return ahead(Scene("A" + "." * 20 + "b", battle={"grenades": grenades})).dangers["A"]

    assert danger(due=1).attacked == 1
    assert danger(due=1).hurt > 0
    assert danger(due=2) == Danger()


def test_an_intention_has_the_path_and_the_cell_that_the_attack_comes_from():
    scene = Scene("A....b", b=hostile("scornid"), battle=OURS_FIRST | {"initiative": {"@0": 1}})

    likeliest = ahead(scene).intentions["b"][0]
    events = ahead(scene).samples[0]

    assert likeliest.path == tuple(c for e in events if isinstance(e, ev.Moved) for c in e.path)
    assert likeliest.path[0] == Cell(4, 0)


def test_before_initiative_it_looks_across_the_faces_and_stops_with_the_round():
    scene = raid("A....r", battle={"phase": Phase.AUDACIOUS, "initiative": {}})

    made = ahead(scene, Pass())

    taken = (e for each in made.samples for e in each if isinstance(e, ev.InitiativeTaken))
    assert len({event.face for event in taken if event.side == "raider"}) == 12
    assert all(sum(isinstance(e, ev.Attacked) for e in each) == 1 for each in made.samples)


def test_it_repeats_and_leaves_the_game_as_it_was():
    scene = threatened("q..A....r", q=hostile("raider"))
    scene.play()
    before = scene.game.state, list(scene.game.history.events)

    assert ahead(scene).dangers == ahead(scene).dangers
    assert (scene.game.state, scene.game.history.events) == before


@pytest.mark.parametrize("moves", [0, 2])
def test_forks_that_share_their_opening_play_as_separate_ones_do(moves):
    scene = threatened("A......r\nB......s")
    scene.play()
    view = scene.game.view(0)
    plan = [Move("A", Cell(x + 1, 0)) for x in range(moves)]
    forks = Forks(RULEBOOK, view, plan)

    shared = [forks.play(spread_dice("", n)) for n in range(4)]

    assert shared == [Forks(RULEBOOK, view, plan).play(spread_dice("", n)) for n in range(4)]
    assert shared[0] != shared[1]
    assert any(isinstance(e, ev.Moved) and e.figure == "A" for e in shared[3]) == bool(plan)
