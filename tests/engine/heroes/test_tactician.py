"""What the computer does in small, clear positions, and that it beats random play."""

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import SPENT, Phase
from engine.heroes.tactician.stands import Stands
from engine.kernel.dice import Stream
from tests.engine.heroes.staging import apart, scene, state
from tests.engine.heroes.test_cards import deal
from tests.support.skirmishes import content_with, new_game, steps_of

THREE = "A........b C......... D........."
DOWN = {"wounds": 1, "marks": ["prone"]}


def answer(game):
    seat = game.decision.seat
    return RULEBOOK.bots()["tactician"](Stream(b"test", "bot")).choose(game.game.view(seat))


def test_it_gives_each_special_card_to_whoever_needs_it():
    needs = {"QH": DOWN, "QS": {"shock": 2}, "6S": {"empty": {"auto_rifle": 1}}}

    for card, need in needs.items():
        assert answer(scene(THREE, card=card, C=need)).figure == "C"


def test_it_keeps_a_figure_for_a_later_card_that_suits_it():
    empty = {"empty": {"auto_rifle": 1}}
    drawing = "A........b ....#..... C...#..... ....#....."

    assert answer(scene(drawing, card="9S", battle={"hands": (("6S",), ())}, A=empty)).figure == "C"


def test_it_calls_an_ace_as_the_cure_that_it_lacks_or_else_goes_first():
    def declared(**given):
        game = scene(THREE, battle={"phase": Phase.DEAL, "play": None}, **given)
        game.play(*deal("AS 9C 3C", "2C"))
        return answer(game)

    assert (declared(C=DOWN), declared()) == (say.Declare("QH"), say.Declare("KS"))


def test_it_aims_a_long_shot_and_fires_a_short_one_twice():
    pen = "#" * 30

    assert answer(scene(f"A?{'?' * 19}=b {pen[:23]}")) == say.Aim("A")
    assert answer(scene(apart(5))) == say.Shoot("A", "auto_rifle", "b")


def test_it_holds_its_fire_with_a_friend_in_the_way():
    assert not isinstance(answer(scene("A.C.b", C={"done": True})), say.Shoot)


def test_it_gangs_up_in_close_combat():
    game = scene("A...bC", A={"guns": [], "close_weapon": "sword"}, C={"done": True})

    assert answer(game) == say.Fight("A", "b")


def test_it_rests_rather_than_risk_a_rout():
    assert answer(scene("A#......b", A={"shock": 4})) == say.Rest("A")
    assert answer(
        scene(apart(5), A={"shock": 3, "traits": ["coolheaded"]}, card="2S")
    ) == say.Recover("A")


def test_it_ends_its_go_in_cover():
    game = scene("....=...b A........", A={"empty": {"auto_rifle": 1}}, card="TH")
    game.play(say.Move("A", Cell(1, 1)))

    assert answer(game) == say.Move("A", Cell(3, 0))


def test_it_watches_a_lane_that_it_cannot_shoot_down_yet():
    assert answer(scene("A?#......b")) == say.Watch("A")


def test_it_beats_random_play_with_the_same_crew_in_every_two_sided_scenario():
    for scenario in ("shootout", "robot_hunt", "force_field", "boarders"):
        game = new_game(
            "heroes", 2, scenario=scenario, against="random", forces=("ninth_survey",) * 2
        )

        for _ in steps_of(game, "tactician"):
            pass

        assert game.state.outcome.winners == (0,)


def test_it_goes_round_by_the_ford_rather_than_swim():
    game = scene("A~" + "." * 30 + "b " + " ".join([".~" + "." * 31] * 2) + " ./" + "." * 31)

    game.play(answer(game))

    assert game["A"].at.y >= 2


def test_it_draws_its_pistol_once_its_rockets_are_spent():
    spent = {"guns": ["rocket_launcher", "auto_pistol"], "empty": {"rocket_launcher": SPENT}}

    assert answer(scene(apart(5), A=spent)) == say.Draw("A", "auto_pistol")


def test_it_sets_up_a_team_gun_that_has_a_target():
    team = {"A": {"guns": ["machine_gun"]}, "C": {"serves": "A", "group": "A"}}

    assert answer(scene("CA" + "." * 14 + "b", **team)) == say.Attend("A", "set_up")


def test_it_does_not_spend_a_second_ace_on_the_cure_that_the_first_brings():
    game = scene(THREE, battle={"phase": Phase.DEAL, "play": None}, C=DOWN)

    game.play(*deal("AS AH 3C", "2C"), say.Declare("QH"), say.Declare())

    assert answer(game) == say.Declare("JS")


def rows(*drawn_rows, width=30):
    return " ".join(row.ljust(width, ".") for row in drawn_rows)


def test_it_shoots_a_horde_from_cover_at_long_range_rather_than_walk_up_to_it():
    horde = {name: {"role": "grunts"} for name in "bcd"}
    drawing = rows(".=" + "." * 16 + "b", "A=" + "." * 16 + "c", ".=" + "." * 16 + "d")

    assert isinstance(answer(scene(drawing, **horde)), say.Aim | say.Shoot)


def test_it_closes_with_a_side_that_outranges_it():
    game = scene(apart(20), A={"guns": ["auto_pistol"]}, b={"guns": ["sniper_rifle"]})

    game.play(answer(game))

    assert game["A"].at.x >= 4


def test_a_figure_out_ahead_of_its_side_expects_more_fire_than_one_in_line():
    def danger(friends):
        battle = state(rows("." * 15 + "A........b", *friends))
        return Stands(battle, battle.figures["A"]).exchange(battle.figures["A"].at)[1]

    assert danger(["C", "D"]) > 1.5 * danger(["." * 15 + "C", "." * 15 + "D"])


def test_a_medic_goes_to_the_wounded_and_heals_them():
    game = scene("A...C?#......b", A={"traits": ["medic"]}, C=DOWN | {"done": True})

    game.play(answer(game))

    assert answer(game) == say.Use("A", "medic", "C")


def test_it_throws_smoke_when_it_is_outgunned():
    drawing = rows("C" + "." * 10 + "b", "A" + "." * 10 + "c", "." * 11 + "d", width=12)
    unarmed = {"guns": [], "done": True}

    smoke = {"guns": ["smoke_grenade"]}
    chosen = answer(scene(drawing, A=smoke, C=unarmed))

    assert (type(chosen), chosen.gun) == (say.Launch, "smoke_grenade")


def test_it_teleports_when_it_has_far_to_go():
    game = scene(apart(40), A={"guns": [], "gear": ["teleporter_belt"]})

    assert answer(game).ability == "teleporter_belt"


def test_it_rallies_rather_than_make_a_plain_recovery_roll():
    game = scene(apart(5), A={"shock": 3, "powers": ["rally"], "traits": ["coolheaded"]}, card="2S")

    assert answer(game) == say.Use("A", "rally")


MOD = """
[trait.hex]
name = "Hex"
when = "used"
target = "{target}"
range = 12
effects = [{{ do = "wound", to = "target" }}]
"""


def test_it_tries_an_ability_with_no_price_and_uses_it_only_if_it_helps():
    def chosen(target):
        pack = content_with("heroes", MOD.format(target=target))
        drawing = rows("A........b", "C", width=10)
        return answer(scene(drawing, pack=pack, A={"traits": ["hex"]}, C={"done": True}))

    assert chosen("enemy") == say.Use("A", "hex", "b")
    assert not isinstance(chosen("friend"), say.Use)
