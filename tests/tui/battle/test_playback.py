"""The computer's turn on screen: its pace, its log, and the lines that sum it up."""

from itertools import pairwise

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.salvage.events import Arrived
from tests.support.listener import Listener
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tui.battle.recap import Recap
from tui.menus import registry
from tui.presenting.happenings import Arrival, Attack, Harm
from tui.toolkit import text
from tui.toolkit.text import Span, line

RULES = ("frontier", "hexwar", "weirdos", "heroes", "salvage")


def harm(name, is_players=True, **how):
    return Harm(name, Span(name), is_players, **how)


def recap_of(*happenings, goal=""):
    recap = Recap()
    for each in happenings:
        recap.note(each)
    return [text.plain(each) for each in recap.lines(line(goal))]


def test_the_recap_says_who_was_hurt_and_by_whom_what_arrived_and_the_goal():
    assert recap_of(
        harm("s1", False, amount=1, by=Span("Vega")),
        Attack("m4", "Doc", Span("m4"), Span("Doc")),
        harm("Doc", amount=2),
        harm("Doc", condition="Stunned"),
        Arrival("s5", Span("Scornid")),
        Arrival("s6", Span("Scornid")),
        goal="Wagons 1/3",
    ) == [
        "Hurt: Doc -2♥, Stunned by m4 · s1 -1♥ by Vega",
        "Arrived: Scornid s5 s6",
        "Goal: Wagons 1/3",
    ]


def test_harm_after_an_attack_is_over_is_not_laid_to_the_attacker():
    recap = Recap()
    recap.note(Attack("m4", "Doc", Span("m4"), Span("Doc")))
    recap.end_attack()
    recap.note(harm("Doc", amount=1))

    assert [text.plain(each) for each in recap.lines(())] == ["Hurt: Doc -1♥"]


def test_the_players_wounded_are_named_before_any_culprit():
    gang = [Span(f"Saddle Tramp t{number}") for number in range(4)]
    blows = [harm(name, amount=1, by=by) for name in ("Doc", "Vega", "Crane") for by in gang]

    lines = recap_of(*blows, Arrival("s5", Span("Scornid")), goal="Pumps 1/2")

    assert lines[0] == "Hurt: Doc -4♥ · Vega -4♥ · Crane -4♥"


def test_a_crowded_recap_keeps_to_three_lines_with_the_players_losses_first():
    crowd = [harm(f"Scornid s{number}", False, amount=1) for number in range(30)]

    lines = recap_of(*crowd, harm("Doc", condition="Nixed", fell_on=1))

    assert len(lines) == 3
    assert max(map(len, lines)) <= 78
    assert lines[0].startswith("Hurt: Doc Nixed")
    assert lines[-1].endswith(f"{30 - ''.join(lines).count('Scornid')} more")


def test_a_wound_shows_its_number_leads_the_log_and_a_fall_leaves_a_mark(tmp_path):
    scene = Scene("...A........b...", A=pioneer("revolver"), b=hostile(health=1))
    dice = rolls("aim", 2, 12, 12), rolls("dodge", 12)
    player = at_scene(tmp_path, scene, *dice, speed="normal").press("f", "enter")
    boards = []
    while player.page.delay() is not None:
        boards.append(player.rows[2])
        player.page.tick()

    assert any("-1" in board for board in boards)
    assert "__" in player.press("left").rows[2]
    attack = next(each for each in player.page.in_play.playback.log if "fires" in text.plain(each))
    outcome, dice = text.plain(attack).split(" · ", 1)
    assert outcome.endswith(" Nixed")
    assert "aim" in dice
    assert attack[-1].role == "dim"


@pytest.mark.parametrize("rules", RULES)
def test_two_rounds_keep_to_their_time_and_show_figures_only_where_they_went(tmp_path, rules):
    page = Player(tmp_path, speed="normal").battle(3, rules).page
    in_play, presenter = page.in_play, registry.screens(rules).battle()
    seconds = {}

    def places(state):
        return {token.id: token.at for token in presenter.picture(state).tokens if token.id}

    while in_play.game.decision and len(seconds) < 3:
        state, told = in_play.playback.state, len(in_play.saved_events())
        seen = set(places(state).items())
        in_play.answer([in_play.advice()])
        for event in in_play.saved_events()[told:]:
            state = presenter.rulebook.apply(state, event)
            seen |= {
                *places(state).items(),
                *((event.figure, c) for c in getattr(event, "path", ())),
            }
        while frame := in_play.playback.frame:
            now, this_round = places(frame.state), presenter.round_of(frame.state)
            assert set(now.items()) <= seen
            seconds[this_round] = seconds.get(this_round, 0) + page.delay()
            in_play.playback.advance()

    assert 0 < max(seconds.values()) <= 4


def hostiles_turn(folder, **settings):
    """A battle at the first moment that the Hostiles have had a turn."""
    player = Player(folder, **settings).battle()
    while not (player.page.in_play.playback.frame or " close in" in log_of(player)):
        player.press("E" if "e end" in player.rows[-1] else "enter")
    return player


def log_of(player):
    return "\n".join(map(text.plain, player.page.in_play.playback.log))


def test_hostiles_move_together_and_share_a_line_of_the_log(tmp_path):
    player = hostiles_turn(tmp_path, speed="normal")
    playback, places = player.page.in_play.playback, []
    while playback.frame:
        places.append({each.id: each.at for each in playback.state.hostiles})
        player.page.tick()

    moved = [len(b.items() - a.items()) for a, b in pairwise(places)]
    assert max(moved) > 1
    assert " close in." in log_of(player)


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_the_recap_is_in_view_when_control_returns_until_the_next_key(tmp_path, speed):
    player = Player(tmp_path, speed=speed).battle()
    while not any("Hurt" in text.plain(each) for each in player.page.recap):
        player.press("E" if "e end" in player.rows[-1] else "enter")

    assert all(text.plain(each) in player.screen for each in player.page.recap)
    assert "Hurt: " not in player.press("left").screen


def test_the_plain_mode_says_the_recap_once(tmp_path):
    listener = Listener(Player(tmp_path).battle(seed=5))

    assert "Hurt: " in listener.say("bot", "bot")
    assert "Hurt: " not in listener.say("status")


def test_a_creature_that_comes_onto_a_salvage_board_is_an_arrival(tmp_path):
    battle = evolve(Player(tmp_path).battle(3, "salvage").state, round=1)
    presenter = registry.screens("salvage").battle()
    event = Arrived("w1", next(iter(battle.content.creature)), Cell(9, 9))

    happening = presenter.happening(battle, event, presenter.rulebook.apply(battle, event))

    assert (happening.figure, happening.group.text) == ("w1", "The wild")
