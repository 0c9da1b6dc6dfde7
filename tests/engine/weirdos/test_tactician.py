import pytest

from engine.board.cells import Cell, holds
from engine.kernel.dice import Stream
from engine.kernel.game import Game, keyed_dice
from engine.skirmish.decisions import Accept, Decline
from engine.skirmish.deploying import Deploying
from engine.skirmish.state import NOWHERE, Token
from engine.weirdos.answers import Aim, Escape, Hustle, Invoke, Lift, Move, Recover, Shoot
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import ground, scoring
from engine.weirdos.state import OUT_OF_ACTION
from engine.weirdos.tactician import Tactician, assignments, prices
from engine.weirdos.tactician.styles import QUICK, THOROUGH
from tests.engine.weirdos.staging import scene
from tests.support.skirmishes import library, new_game, steps_of

MELEE = {"firepower": "none", "ranged_weapon": None, "prowess": "2d10"}


def chosen(staged, style=QUICK):
    return Tactician(Stream(b"test", "bot"), style).choose(staged.game.view(staged.decision.seat))


def activation(staged):
    """The answers that the tactician gives in A's activation."""
    game = Game(staged.game.rules, staged.game.start, keyed_dice(b"test"))
    bot, orders = Tactician(Stream(b"test", "bot")), []
    game.until = lambda battle: battle.figures["A"].activated
    game.begin()
    while game.decision:
        orders.append(bot.choose(game.view(game.decision.seat)))
        game.answer(game.decision.seat, orders[-1])
    return orders


def walked(staged):
    """The furthest east that A is told to go."""
    moves = [each.at for each in activation(staged) if isinstance(each, Move)]
    return max([staged.battle.figures["A"].at, *moves], key=lambda cell: cell.x)


def test_it_finishes_the_staggered():
    assert chosen(scene("b..A..c", c={"staggered": True})) == Shoot("A", "c")


def test_it_recovers():
    assert chosen(scene("A..b", A={"staggered": True})) == Recover("A")


def test_it_aims_a_gun_that_has_one_shot():
    staged = scene("A.......b", A={"ranged_weapon": "sniper_rifle"}, b={"defence": "2d8"})

    assert chosen(staged) == Aim("A")


def test_it_spares_friends_from_a_blast():
    staged = scene(
        "c......A......b.D", A={"ranged_weapon": "rocket_launcher"}, D={"activated": True}
    )
    staged.play(Aim("A"), Aim("A"))

    assert chosen(staged) == Shoot("A", "c")


def test_it_throws_a_grenade_into_a_crowd():
    answer = chosen(scene("A...bcd", A={"equipment": ("grenade",)}))

    assert isinstance(answer, Invoke)


def test_it_lifts_loot_and_leaves_with_it():
    loot = {"tokens": {"box": Token("box", "loot", Cell(0, 0))}}
    staged = scene("A.#b", scenario="loot_boxes", battle=loot)

    assert chosen(staged) == Lift("A")
    staged.play(Lift("A"))
    assert chosen(staged) == Escape("A")


def test_it_dodges_out_of_sight():
    staged = scene("b..A.. ###...", points=(1, 0), battle={"turn": 1})
    staged.play(Shoot("b", "A"))

    assert chosen(staged) == Accept()
    staged.play(Accept())
    assert chosen(staged).at.y == 1


@pytest.mark.parametrize(("others", "answer"), [("", Accept()), ("#cdefg", Decline())])
def test_it_keeps_its_last_command_point_until_the_round_is_nearly_over(others, answer):
    staged = scene(f"A.b{others}", points=(1, 0), b={"activated": True})

    staged.play(Shoot("A", "b"))

    assert chosen(staged) == answer


@pytest.mark.parametrize(("seed", "scenario"), enumerate(library("weirdos").content.scenario))
def test_it_beats_random_play_in_every_scenario(seed, scenario):
    game = new_game("weirdos", seed, scenario=scenario, against="random", forces=("visitors",) * 2)

    for _ in steps_of(game, "tactician", seed):
        pass

    assert scoring.leaders(game.state) == (0,)


def test_it_does_not_run_on_ahead_of_its_friends():
    runner = MELEE | {"speed": 3}
    slow = {"speed": 1, "activated": True}
    staged = scene("BA" + "." * 20 + "#c", A=runner, B=slow)

    assert walked(staged).x <= 2 * STICK


@pytest.mark.parametrize("round_", [1, 3])
def test_it_closes_with_guns_that_it_cannot_answer(round_):
    staged = scene("A" + "." * 16 + "b", A=MELEE, battle={"round": round_})

    assert walked(staged).x >= 2 * STICK


def test_it_does_not_throw_away_a_late_lead():
    fallen = {"at": NOWHERE, "slain": True, "fate": OUT_OF_ACTION}
    staged = scene("A#" + "." * 12 + "bc .#" + "." * 14, A=MELEE, c=fallen, battle={"round": 4})

    assert walked(staged).x == 0


@pytest.mark.parametrize(
    ("drawing", "ability", "others"),
    [
        ("bcAde", "fear", dict.fromkeys("bcde", MELEE)),
        ("A.B#c", "healing", {"B": {"staggered": True, "activated": True}}),
        ("A.B#c", "meat_puppet", {"B": {"at": NOWHERE, "fate": OUT_OF_ACTION}}),
        ("A" + "." * 16 + "b.c", "mind_control", {}),
        ("A....b", "mind_stab", {}),
        ("A" + "." * 16 + "b", "prescience", {}),
        ("A#" + "." * 16 + "b", "teleport", {"b": MELEE}),
    ],
)
def test_it_uses_each_power_where_it_helps(drawing, ability, others):
    psychic = MELEE | {"speed": 1, "prowess": "2d6", "will": "2d10", "powers": (ability,)}
    staged = scene(drawing, A=psychic, **others)

    assert ability in [each.ability for each in activation(staged) if isinstance(each, Invoke)]


def test_it_uses_a_medkit():
    staged = scene("AB#c", A={"equipment": ("medkit",)}, B={"staggered": True, "activated": True})

    assert chosen(staged) == Invoke("A", "medkit", target="B")


def test_it_hurls_an_enemy_off_an_objective_at_the_last():
    last = {"round": 4, "tokens": {"flag": Token("flag", "objective", Cell(16, 0))}}
    psychic = MELEE | {"speed": 1, "will": "2d10", "powers": ("telekinesis",)}
    staged = scene(
        "A" + "." * 15 + "b",
        scenario="objectively_normal",
        battle=last,
        A=psychic,
        b={"activated": True},
    )

    assert Invoke("A", "telekinesis", target="b") in activation(staged)


@pytest.mark.parametrize("hurt", [True, False])
def test_it_tries_a_mods_item_that_has_no_price(hurt):
    banner = """
        [equipment.banner]
        name = "Banner"
        cost = 1
        uses = [{ aim = "anyone", effects = [{ do = "inspire" }] }]
        """
    friends = {each: {"staggered": hurt, "activated": True} for each in "BC"}
    staged = scene("A.B.C#d", toml=banner, A={"equipment": ("banner",)}, **friends)

    assert isinstance(chosen(staged), Invoke) == hurt


def test_it_hustles_to_get_loot_off_the_board():
    loot = {"tokens": {"box": Token("box", "loot", carrier="A")}}
    rows = ["." * 15] * 7
    drawing = " ".join([*rows, ".......A......b", *rows])
    staged = scene(drawing, scenario="loot_boxes", points=(1, 0), battle=loot)
    staged.play(Move("A", Cell(2, 7)))

    assert chosen(staged) == Hustle("A")
    staged.play(Hustle("A"))
    assert chosen(staged) == Escape("A")


def test_it_steps_out_to_shoot_and_back_out_of_sight():
    staged = scene(
        "A#..........b .#........... .............", b={"firepower": "2d10", "defence": "2d10"}
    )

    out, shot, back = (each for each in activation(staged) if each.figure == "A")

    assert (type(out), shot, type(back)) == (Move, Shoot("A", "b"), Move)
    assert not ground.is_clear(staged.battle.board, back.at, staged.battle.figures["b"].at)


def test_only_the_thorough_style_fears_a_gun_round_a_corner():
    battle = scene("A#.....b ........ ........ ........ ........ ........").battle

    quick, thorough = (prices.danger(battle, battle.figures["A"], s) for s in (QUICK, THOROUGH))

    assert quick == 0 < thorough


def test_the_thorough_style_shoots_whoever_has_yet_to_act():
    staged = scene("b...A...c", b={"activated": True}, A={"speed": 1})

    assert chosen(staged, THOROUGH) == Shoot("A", "c")


def test_the_thorough_style_leaves_a_safe_objective_for_an_open_one():
    flags = {name: Token(name, "objective", Cell(x, 0)) for name, x in (("west", 0), ("east", 9))}
    last = {"round": 4, "tokens": flags}
    drawing = "ABC" + "." * 24 + "d"
    battle = scene(drawing, scenario="objectively_normal", battle=last).battle

    goal = assignments.assignment(battle, battle.figures["A"], THOROUGH).goal

    assert holds(goal, flags["east"].at)


def test_the_thorough_style_deploys_nearer_to_the_loot_and_then_stops():
    game = new_game("weirdos", 4, scenario="loot_boxes", forces=("loyalists",) * 2)
    next(_ for _ in steps_of(game, "tactician") if isinstance(game.decision, Deploying))
    seat, bot = game.decision.seat, Tactician(Stream(b"test", "bot"), THOROUGH)

    def walks():
        ways = (assignments.way_to(game.state.board, each) for each in game.state.lying())
        return sum(sorted(min(w.length(f.at) for f in game.state.friends(seat)) for w in ways)[:3])

    before = walks()
    for _ in range(20):
        if seat not in game.state.deployed:
            game.answer(seat, bot.choose(game.view(seat)))

    assert seat in game.state.deployed
    assert walks() < before
