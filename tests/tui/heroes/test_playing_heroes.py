from fractions import Fraction
from itertools import islice

import pytest

from engine.board.cells import Cell
from engine.heroes.answers import Creep, Declare, Move, Point, Shoot
from engine.heroes.orders import Pointing
from engine.heroes.state import Phase
from engine.kernel.events import Source, seen_by
from engine.skirmish.decisions import Orders
from tests.engine.heroes import motley, staging
from tests.engine.heroes.staging import apart
from tests.engine.heroes.test_cards import deal
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.player import Player, at_scene
from tests.support.script import rolls
from tests.support.skirmishes import steps_of
from tui.heroes import previews
from tui.heroes.screens import SCREENS
from tui.toolkit import text

HANDS = {"hands": (("QH", "AS", "6C"), ("2D", "TD"))}


def scene(row, **given):
    """As tall as the smallest real board, so that the panels fit beside it."""
    return staging.scene(" ".join([row.ljust(24, "."), *["." * 24] * 15]), **given)


def seated(folder, staged, *dice):
    """Past the hand-over screen."""
    return at_scene(folder, staged, *dice).press("enter")


def test_ones_own_hand_is_drawn_as_cards_and_a_rivals_is_not_shown(tmp_path):
    screen = seated(tmp_path, scene(apart(9), card="KS", battle=HANDS)).screen

    assert "│K♠ ││Q♥ ││A♠ ││6♣ │" in screen
    assert "♦" not in screen


def test_a_shot_shows_its_chances_and_each_modifier_and_the_log_its_dice(tmp_path):
    staged = scene("A...-b", card="JS", A={"shock": 1})
    player = seated(tmp_path, staged, rolls("shoot", 6), rolls("wound", 7)).press("f")

    assert "hit 50% · wound 25% · out 10%" in player.screen
    assert "6 or more: short range needs 5, Shock -1, Jack +1, light cover -1" in player.screen
    assert "shoot 6+ [6] hit · wound [7] Wound" in player.press("enter").screen
    assert "-1♥" in player.rows[-2]


def test_a_shot_that_may_hit_a_friend_needs_a_second_enter(tmp_path):
    player = seated(tmp_path, scene("A..C....b"), rolls("shoot", 2))

    assert "That may hit C" in player.press("f", "enter").screen
    assert not player.state.figures["A"].taken
    assert player.press("enter").state.figures["A"].taken


def test_a_move_shows_the_overwatch_that_it_would_draw(tmp_path):
    staged = scene(apart(9), battle={"watchers": ("b",)})

    assert "Draws Overwatch from b" in seated(tmp_path, staged).press("l").screen


def test_an_ace_is_planned_from_ones_own_card(tmp_path):
    player = seated(tmp_path, scene(apart(9), card="KS", battle=HANDS)).press("M")
    assert "Q♥: heals a Wound" in player.screen

    player.press("down", "down", "down", "enter")

    assert "Ace as Q♥" in player.screen


def test_a_side_with_no_ace_is_told_why_it_is_asked(tmp_path):
    staged = scene(apart(9), battle={"phase": Phase.DEAL, "play": None})
    staged.play(*deal("KS", "2C"))

    assert staged.decision.listed == (Declare(),)
    assert "No Ace. Everyone is asked" in seated(tmp_path, staged).screen


def test_people_at_one_keyboard_hand_over_before_a_hand_is_shown(tmp_path):
    player = Player(tmp_path).battle(
        1, "heroes", scenario="shootout", players=2, forces=("tin_parish",) * 2
    )

    player.press("E", "E")

    assert player.state.round == 1
    assert not any(suit in player.screen for suit in "♠♦")


@pytest.mark.parametrize("seed", [0, 1])
def test_everything_that_a_motley_game_asks_and_does_can_be_worded(seed):
    game, log = motley.game(seed), SCREENS.battle().log()
    state = game.start

    for step in islice(steps_of(game, seed=seed), 250):
        for event in seen_by(0, step.events):
            log.tell(state, event)
            state = game.rules.apply(state, event)
        if game.decision:
            view = game.view(game.decision.seat)
            prompt = SCREENS.battle().prompt(view, True)
            if hasattr(prompt, "explain"):
                assert prompt.explain(next(game.decision.answers()))[2].lines

    assert "Turn 2" in map(text.plain, log.lines)


def test_the_calculator_gives_exact_odds():
    shot = posse("odds", "heroes", "--long", "--modifier", 2, "--json").json()
    fight = posse("odds", "heroes", "--enemy-die", 10, "--json").json()

    assert shot.items() >= {"hit": "1/2", "shock": "1/4", "wound": "3/20", "out": "1/10"}.items()
    assert (fight["win"], fight["tie"], fight["lose"]) == ("9/20", "1/10", "9/20")


@pytest.mark.parametrize("option", ["--die", "--enemy-die"])
def test_the_calculator_takes_only_the_dice_that_there_are(option):
    assert "'7' is not one of '4', '6', '8', '10', '12'" in posse("odds", "heroes", option, 7).err


def test_no_terrain_looks_like_the_reach_overlay_in_ascii():
    assert not [each for each in staging.content().terrain.values() if "+" in each.ascii]


def test_a_two_is_kept_by_keys(tmp_path):
    player = seated(tmp_path, scene(apart(9), card="2S")).press("M")

    assert "Two for shooting" in player.screen
    assert "Two for Close Combat" in player.press("M").screen
    assert player.press("enter").state.figures["A"].used_this_turn == ("two:close",)


def test_an_ace_can_still_be_planned_from_a_two(tmp_path):
    player = seated(tmp_path, scene(apart(9), card="2S", battle=HANDS)).press("M", "M", "M")

    assert "What will it stand for?" in player.screen


def test_a_listener_hears_the_hand_in_words(tmp_path):
    listener = Listener(seated(tmp_path, scene(apart(9), card="KS", battle=HANDS)))

    assert "Queen of hearts: heals a Wound and stands up" in listener.say("status")


def test_why_gives_a_shots_odds_its_dice_and_the_rules_behind_them():
    staged = scene("A...-b.c", card="JS")
    state, story = staged.battle, []
    for event in staged.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 6), rolls("wound", 7)):
        story.append((state, event))
        state = staged.game.rules.apply(state, event)

    why = "\n".join(map(text.plain, SCREENS.battle().why(story, ())))

    assert "The odds shown: hit 60%" in why
    assert "5 or more: short range needs 5, Jack +1, light cover -1 · [6] · hit" in why
    assert "Jack: The Jacks of hearts and spades give +1 to shoot." in why


@pytest.mark.parametrize(
    ("order", "marks", "theirs"), [(Creep, [], "b 20%"), (Move, ["creeping"], "b 30%")]
)
def test_a_move_shows_the_shots_at_it_as_it_would_then_be(order, marks, theirs):
    battle = staging.state(apart(20), A={"marks": marks})

    shown = previews.preview(battle, order("A", Cell(2, 0)), show_odds=True)

    assert text.plain(shown.lines[0]).endswith(f"Shots at it: {theirs}")


def test_a_move_shows_its_shots_as_the_order_to_fire_would():
    battle = staging.state("A...C..b")

    shown = previews.preview(battle, Move("A", Cell(1, 0)), show_odds=True)

    assert text.plain(shown.lines[0]).startswith("Its shots: b 30%")


def test_a_blast_with_no_enemy_in_sight_is_first_aimed_clear_of_friends(tmp_path):
    staged = scene("A.......C..........#b", A={"guns": ["rocket_launcher"]})
    player = seated(tmp_path, staged).press("f")

    assert "on target" in player.screen
    assert "May wound b" in player.screen


def test_a_turrets_shot_shows_its_chance():
    battle = staging.state("A....b", A={"role": "turret", "guns": ["machine_gun"]})
    asked = Pointing(battle=battle, seat=0, figure="A", purpose="machine_shot", area=0)

    shown = previews.pointed(asked, Point("A", Cell(5, 0)), show_odds=True)

    assert list(map(text.plain, shown.lines)) == ["hit 60%"]


def test_the_log_says_when_a_blast_catches_nobody(tmp_path):
    staged = scene("A" + "." * 22 + "b", A={"guns": ["grenade_launcher"]})

    assert (
        "catches nobody" in seated(tmp_path, staged, rolls("shoot", 9)).press("f", "enter").screen
    )


def robot_hunt(folder, size=(80, 24)):
    player = Player(folder, size).battle(4, "heroes", scenario="robot_hunt")
    while not (player.state.round and isinstance(player.page.in_play.game.decision, Orders)):
        if player.shell.pages[-1] is not player.page:
            player.shell.pages[-1].close()
        player.page._answer(player.page.session.advice("tactician", 0), source=Source.PERSON)
    return player


def test_each_side_s_exits_have_its_letter_on_the_board_and_in_the_legend(tmp_path):
    player = robot_hunt(tmp_path, (120, 40))
    ours, theirs = (force.name for force in player.state.setup.forces)

    assert "÷a" in player.rows[2]
    assert "÷b" not in player.rows[2]
    assert player.rows[19].startswith("│÷b")
    legend = [text.plain(each) for each in player.press("?").shell.pages[-1].lines]
    assert f"  ÷a  Exit for {ours}: Bring the Robot here." in legend
    assert f"  ÷b  Exit for {theirs}: Bring the Robot here." in legend


def test_a_listener_s_exit_is_its_own_though_the_enemy_s_is_nearer(tmp_path):
    listener = Listener(robot_hunt(tmp_path))
    ours, theirs = (force.name for force in listener.player.state.setup.forces)

    heard = listener.say("objectives")

    assert heard.index(f"Exit for {ours}") < heard.index(f"Exit for {theirs}")
    assert f"Exit for {ours}" in listener.say("look exit")


def test_a_blast_is_priced_alike_by_its_preview_and_the_calculator(tmp_path):
    rows = ["." * 24] * 4
    drawing = " ".join([*rows, "A.........b".ljust(24, "."), *rows])
    staged = staging.scene(drawing, A={"guns": ["rocket_launcher"]})
    asked = "--attacker regular --weapon rocket_launcher --target regular --range 10 --json"

    wound = Fraction(posse("odds", "heroes", *asked.split()).json()["wound"])

    assert f"May wound b {text.percent(wound)}" in seated(tmp_path, staged).press("f").screen
