import re

import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Phase
from engine.frontier.definitions import trail_events as te
from engine.kernel.events import Roll
from tests.support.fortunes import meeting, named, read_through, seat_at, squeezed, wide
from tests.support.player import Player
from tests.support.trail import library
from tui.frontier.campaign import consequences
from tui.toolkit import text

EVENTS = library().content.trail_event


def with_names(words, run):
    names = {"marshal": run.marshal(0), "deputy": run.pioneers[run.encounter.deputy]}
    names["outlaw"] = run.outlaw and run.pioneers[run.outlaw.pioneer]
    return squeezed(re.sub(r"\{(\w+)\}", lambda blank: names[blank[1]].name, words))


@pytest.mark.parametrize("name", EVENTS)
@pytest.mark.soak
def test_every_event_and_every_aftermath_is_shown_whole(tmp_path, name):
    event, player = EVENTS[name], Player(tmp_path)
    for place, choice in enumerate(event.choices):
        rolls = any(isinstance(each, te.Attempt | te.Gamble) for each in choice.effects)
        for face in (1, 12) if rolls else (1,):
            trail = meeting(name, place)
            run = trail.run
            asked = seat_at(player, trail).press(str(place + 1)).screen
            assert with_names(event.text, run) in squeezed(asked)
            assert all(with_names(each.text, run) in squeezed(asked) for each in event.choices)
            for foretold in consequences.foretold(run, choice.effects):
                shown = squeezed(asked).replace("·", "")
                assert squeezed(text.plain(foretold)).replace("·", "") in shown

            trail.fates = [face] * 3
            events = trail.answer(an.Choose(place))
            told = read_through(seat_at(player, trail))
            for each in events:
                if isinstance(each, ev.Told):
                    assert with_names(each.text, run) in squeezed(told)
                elif isinstance(each, Roll) and each.target_number:
                    assert f"{each.target_number} or less on a d12" in asked
                    assert f"\\ {face:^3} /" in told
            assert not set("…{") & set(asked + told)
            assert player.press("enter").controller.state.phase is Phase.BOARD


@pytest.mark.parametrize("name", EVENTS)
@pytest.mark.soak
def test_with_the_widest_names_each_choice_is_in_view_when_picked(tmp_path, name):
    trail = meeting(name, **wide())
    player = seat_at(Player(tmp_path), trail)

    assert with_names(EVENTS[name].text, trail.run) in squeezed(player.screen)
    for number, choice in enumerate(EVENTS[name].choices, 1):
        screen = squeezed(player.press(str(number)).screen)
        assert f"►{number}{with_names(choice.text, trail.run)}" in screen


def test_every_kind_of_consequence_is_put_into_words():
    run = meeting("the_parcel").run
    every = (e for event in EVENTS.values() for c in event.choices for e in te.possible(c.effects))
    run = evolve(run, purses=(evolve(run.purses[0], keepsakes=("hip_flask",)),))
    samples = {type(each): each for each in every}

    assert set(samples) == set(te.Consequence.variants.values())
    for kind, effect in samples.items():
        first = text.plain(next(consequences.foretold(run, [effect])))
        assert (first == "nothing changes") == (kind is te.Say)


def test_an_attempt_shows_its_sums_and_an_omen_its_rule(tmp_path):
    screen = meeting("the_rope_bridge").player(tmp_path).screen

    assert "checks Aim: 7 or less on a d12 (Aim 8, difficulty -1)" in screen
    assert "Pass 58%: +2 Rep" in screen
    assert "Fail 42%:" in screen
    assert "Caught Napping (In Round 1, Hostiles cannot react)" in screen


def test_the_odds_count_an_injury_that_comes_before_the_roll(tmp_path):
    screen = meeting("widow_calloway").player(tmp_path).screen

    assert "checks Fight: 3 or less on a d12 (Fight 5, difficulty -2)" in screen


def test_a_name_is_never_filled_in_again_even_after_its_owner_has_left(tmp_path):
    trail = meeting("the_poster", **named(lambda number: f"{{marshal}}{{deputy}}{{0}}{number}"))
    deputy = trail.run.pioneers[trail.run.encounter.deputy].name
    player = trail.player(tmp_path)

    assert f"{deputy}'s" in squeezed(player.screen)
    assert f"{deputy} goes quietly" in player.press("1", "enter", "enter").screen


def test_a_choice_that_can_lose_a_deputy_asks_once(tmp_path):
    player = meeting("the_short_count").player(tmp_path)

    assert "Lose a Deputy?" in player.press("up", "enter").screen
    assert player.press("escape").controller.state.phase is Phase.TRAIL
    assert player.press("enter", "enter").controller.state.phase is Phase.AFTERMATH


def test_a_closed_choice_says_why_and_cannot_be_made(tmp_path):
    trail = meeting("the_toll_bridge")
    closed = next(n for n in range(4) if trail.decision.refusal(an.Choose(n)))
    player = trail.player(tmp_path).press(str(closed + 1), "enter")

    assert f"Closed. {trail.decision.refusal(an.Choose(closed))}" in player.screen
    assert player.controller.state.phase is Phase.TRAIL


def test_nothing_is_told_until_the_die_has_fallen(tmp_path):
    player = meeting("the_rope_bridge").player(tmp_path, speed="normal")
    headline = player.rows[0]

    player.press("2", "enter")
    assert player.rows[0] == headline
    assert "•" not in player.screen

    assert "•" in player.press("enter").screen
    assert player.controller.state.phase is Phase.AFTERMATH
