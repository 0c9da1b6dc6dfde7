"""Any battle between rival sides can be conceded, at any decision. So can a campaign of two."""

from itertools import islice

import pytest
from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.events import Answered, Conceded, Source
from engine.kernel.playout import first_difference
from engine.kernel.review.reviewer import Reviewer
from saves.games import records
from saves.games.records import Record
from saves.player import hall
from tests.conformance.test_forks import fork_of
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, QuickCampaign
from tests.support.reviews import watching, worked
from tests.support.skirmishes import SKIRMISHES, library, new_game, steps_of

every_skirmish = pytest.mark.parametrize("rules", SKIRMISHES)


def begun(rules, answers, **options):
    """A record of so many random steps, with its game."""
    start = new_game(rules, against="random", **options)
    record = Record.new(start.rules, library(rules), 1, start.start.setup)
    game = record.game()
    return evolve(record, steps=list(islice(steps_of(game), answers))), game


def check_it_resumes_and_verifies(record, game):
    resumed = record.game()
    assert resumed.begin() is None
    assert resumed.state == game.state
    assert type(resumed.decision) is type(game.decision)
    assert first_difference(record.rules, record.start(), record.dice(), record.events()) is None


@every_skirmish
@pytest.mark.parametrize("answers", [1, 6, 25, 38])
def test_the_other_side_wins_at_once_and_the_save_holds(rules, answers, tmp_path):
    record, game = begun(rules, answers, players=2)
    idle = 1 - game.decision.seat

    step = game.concede(idle)
    records.write(tmp_path / "save.toml", evolve(record, steps=[*record.steps, step]))

    assert step.events == (Conceded(idle),)
    assert (game.decision, game.rules.winners(game.state)) == (None, {1 - idle})
    check_it_resumes_and_verifies(records.read(tmp_path / "save.toml"), game)
    with pytest.raises(RefusedError, match="is over"):
        game.concede(1 - idle)


@pytest.mark.parametrize("rules", ["hexwar", "heroes", "salvage"])
@pytest.mark.parametrize("answers", [1, 41])
def test_of_three_sides_the_other_two_fight_on(rules, answers):
    record, game = begun(rules, answers, players=2, sides=3)
    record = evolve(record, steps=[*record.steps, game.concede(0)])

    check_it_resumes_and_verifies(record, game)
    assert fork_of(game, game.decision.seat).state.conceded == (0,)
    assert "conceded" in game.undo_refusal(0)
    assert "conceded already" in game.concession_refusal(0)

    game = record.game()
    any(game.state.round > 1 for _ in steps_of(game))
    assert game.decision
    assert [each for each in game.state.present if each.seat == 0] == []
    game.concede(1)
    assert game.rules.winners(game.state) == {2}


@every_skirmish
def test_the_computer_does_not_concede(rules):
    with pytest.raises(RefusedError, match="Only a player"):
        begun(rules, 1)[1].concede(1)


def test_a_posse_has_no_rival_to_concede_to(tmp_path):
    player = Player(tmp_path).battle().press("Q")

    assert "Concede" not in player.screen
    assert "between rival sides" in player.page.in_play.game.concession_refusal(0)


@every_skirmish
def test_the_screen_asks_first(rules, tmp_path):
    player = Player(tmp_path).battle(1, rules, against="random")

    assert "cannot be undone" in player.press("Q").screen
    assert player.press("enter").state.outcome is None
    pick(player.press("Q"), "Yes").press("enter")

    assert "Defeat" in player.screen
    assert posse("verify", player.page.session.path).status == 0
    assert "concedes" in posse("replay", player.page.session.path, "--text").out


@every_skirmish
def test_it_can_be_done_in_words(rules, tmp_path):
    listener = Listener(Player(tmp_path).battle(1, rules, against="random"))

    listener.say("concede")

    assert "concedes" in listener.say(listener.number_of("Yes"))
    assert "Defeat" in listener.heard


@every_skirmish
@pytest.mark.parametrize("answers", [1, pytest.param(38, marks=pytest.mark.soak)])
def test_a_conceded_battle_is_replayed_and_reviewed(rules, answers, tmp_path, monkeypatch):
    record, game = begun(rules, answers)
    monkeypatch.setattr(type(game.rules.strategy()), "review_budget", 100)
    record = evolve(record, steps=[*record.steps, game.concede(0)])
    records.write(save := tmp_path / "save.toml", record)
    player, page = watching(tmp_path, save)

    page.go_to(page.tape.steps)
    assert "concedes" in player.screen
    page.open_review()
    assert "Chance to win" in worked(player).screen

    stops = [each.at for each in game.history.stops]
    reviewer = Reviewer(game.rules, game.start, record.dice(), game.history.events, stops)
    list(reviewer.sketch())
    assert reviewer.findings.chances[-1] == 0


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_a_campaign_goes_on_from_a_conceded_battle(rules, tmp_path):
    campaign = QuickCampaign(rules)
    any(campaign.rules.battle_due(campaign.game.state) for _ in campaign.play())
    player = campaign.player(tmp_path)

    pick(player.press("Q"), "Yes").press("enter")
    pick(player, "Done").press("enter")

    events = player.controller.events
    [report] = [e.answer for e in events if isinstance(e, Answered) and e.source is Source.BATTLE]
    assert (report.tally.winners, report.tally.scored[0]) == ((1,), 0)
    assert posse("verify", player.controller.session.path).status == 0


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
@pytest.mark.parametrize("games", [0, 2])
def test_either_side_can_concede_a_campaign_whatever_the_standings(rules, games):
    for seat in (0, 1):
        campaign = QuickCampaign(rules, players=2, choosing=True).until("scenario", games)
        campaign.steps.append(campaign.game.concede(seat))

        assert campaign.rules.winners(end := campaign.game.state) == {1 - seat}
        assert campaign.rules.fame(end).score == end.score(1 - seat)
        assert bool(campaign.rules.particulars(end).last_fight) == bool(games)
        check_it_resumes_and_verifies(campaign.record, campaign.game)


def test_a_campaign_is_not_conceded_with_three_sides_or_a_battle_due_or_by_the_computer():
    assert "more than two" in QuickCampaign("heroes", sides=3).game.concession_refusal(0)
    campaign = QuickCampaign("heroes")
    assert "Only a player" in campaign.game.concession_refusal(1)
    any(campaign.rules.battle_due(campaign.game.state) for _ in campaign.play())
    assert "battle must be" in campaign.game.concession_refusal(0)


@pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)
def test_a_campaign_that_is_conceded_in_words_ends_and_is_in_the_hall(rules, tmp_path):
    listener = Listener(player := QuickCampaign(rules, choosing=True).player(tmp_path))

    assert "lost this campaign" in listener.say("concede")
    assert "concedes. The campaign goes to" in listener.say(listener.number_of("Yes"))

    (entry,) = hall.load(player.shell.home, rules)
    assert entry.fame.ending == "lost"
    assert "concedes" in posse("replay", player.controller.session.path, "--text").out
