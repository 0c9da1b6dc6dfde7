"""A ranked daily cannot be rehearsed, and nothing unranks it without asking."""

import pytest

from engine.frontier.campaign import maps
from engine.frontier.campaign.state import Phase
from engine.kernel.campaign import CampaignOptions
from engine.kernel.events import Answered, Source
from saves.games import campaigns, records, rename_and_trash
from saves.games.dailies import Daily
from saves.games.ranking import is_ranked
from saves.home import Home
from saves.player import hall
from tests.support import disk
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick, ride_out
from tests.support.player import Player
from tests.support.remote_shells import Caller
from tests.support.reviews import played_out, watching, worked
from tests.support.trail import Trail
from tests.support.web_pages import WebPage
from tui.menus.launch import open_replay, resume
from tui.server.limits import Limits
from tui.server.spectating import spectator_page_of
from tui.server.state import ServerState

DAY, NEXT_DAY = "2027-01-31", "2027-02-01"
QUESTION = "Unrank this ride?"
YES = ("down", "enter")


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_to(day):
        for module in ("menus.daily_ride", "campaign.controller", "server.spoilers"):
            monkeypatch.setattr(f"tui.{module}.today", lambda: day)

    set_to(DAY)
    return set_to


@pytest.fixture
def venue(tmp_path):
    return ServerState(Home.under(tmp_path), Limits())


@pytest.fixture(params=["local", "served"])
def rider(request, tmp_path, venue):
    """A player in the first battle of a ranked daily."""
    return riding(Player(tmp_path).title() if request.param == "local" else Caller(venue, "Ada"))


def daily(player):
    return pick(player, "Daily ride").press("enter")


def riding(player):
    ride_out(daily(player))
    assert player.page
    return player


def path_of(player):
    return player.controller.session.path


def left(player):
    """Leave the game, and give the path of the campaign that was being played."""
    path = path_of(player)
    player.shell.quit()
    return path


def by_bot(player):
    events = player.page.in_play.game.history.events
    return any(isinstance(each, Answered) and each.source is Source.BOT for each in events)


def branches(player):
    return list(player.shell.home.battles.glob("*.toml"))


def test_a_daily_goes_on_with_the_first_attempt_and_is_found_after_midnight(tmp_path, set_day):
    first = left(daily(Player(tmp_path).title()))
    assert left(daily(Player(tmp_path).title())) == first

    set_day(NEXT_DAY)
    player = daily(Player(tmp_path).title())
    assert f"► Go on with the ride of {DAY}" in player.screen
    assert left(player.press("enter")) == first
    second = left(daily(Player(tmp_path).title()).press(*YES))
    assert records.read(second).setup.daily == NEXT_DAY
    assert is_ranked(first)
    assert is_ranked(second)
    assert left(daily(Player(tmp_path).title()).press("enter")) == second


def test_a_ride_that_ends_after_midnight_counts_for_the_day_it_began(tmp_path, set_day):
    set_day(NEXT_DAY)
    home = Trail(daily=DAY).until(Phase.OVER).player(tmp_path).shell.home
    [entry] = hall.load(home, "frontier")
    assert (entry.fame.daily, entry.fame.ranked) == (DAY, True)
    assert is_ranked(left(daily(Player(tmp_path).title())))


def test_a_daily_is_the_same_for_all_and_no_typed_seed_gives_any_of_it(tmp_path):
    one, two = (records.read(left(riding(Player(tmp_path / n).title()))) for n in "ab")
    assert (one.key, one.events()) == (two.key, two.events())

    home, options = Home.under(tmp_path), CampaignOptions(20270131)
    typed = records.read(campaigns.new_campaign(home, disk.FRONTIER, disk.built_in(), options))

    def seeds(record):
        rows = maps.road(record.final_state(), 0).rows
        return {stop.job.seed for row in rows for stop in row if stop.job}

    assert typed.key != one.key
    assert not seeds(one) & seeds(typed)
    for seed in (one.header.seed, *seeds(one)):
        for command in ("play", "simulate"):
            assert posse(command, f"--seed={seed}").status == 2


@pytest.mark.parametrize("keys", ["t", "g", ("v", "b", "enter")])
@pytest.mark.soak
def test_help_is_asked_about_first_and_enter_declines_it(rider, keys):
    assert QUESTION in rider.press(*keys).screen
    rider.press("enter").wait()
    assert QUESTION not in rider.screen
    assert not any((rider.page.controls.tip, by_bot(rider), branches(rider)))
    assert is_ranked(path_of(rider))


def test_a_tip_that_is_agreed_to_unranks_and_is_not_asked_about_again(rider):
    assert "Tip: " in rider.press("t", *YES).screen
    assert not is_ranked(path_of(rider))
    assert QUESTION not in rider.press("t").screen


def test_the_bot_unranks_before_it_plays_so_that_no_undo_hides_it(rider):
    rider.press("g", *YES)
    assert records.read(path_of(rider)).unranked
    rider.page.tick()
    assert by_bot(rider)


def test_a_branch_that_is_agreed_to_unranks_the_ride(rider):
    rider.press("v", "b", "enter", *YES)
    assert [rider.shell.pages[-1].session.path] == branches(rider)
    assert not is_ranked(path_of(rider))
    assert posse("verify", path_of(rider)).status == 0


@pytest.mark.parametrize("key", "tg")
def test_an_ordinary_run_is_never_asked(tmp_path, key):
    assert QUESTION not in Trail().until(Phase.RIDING).player(tmp_path).press(key).screen


@pytest.mark.parametrize("word", ["tip", "bot"])
def test_plain_mode_asks_too(tmp_path, word):
    listener = Listener(riding(Player(tmp_path).title()))
    path = path_of(listener.player)
    assert QUESTION in listener.say(word)
    listener.say("")
    assert is_ranked(path)
    listener.say(word, "2")
    assert not is_ranked(path)
    assert listener.player.page.session.added


@pytest.mark.parametrize(("way_in", "keys"), [(resume, "t"), (open_replay, ("b", "enter"))])
def test_a_battle_that_is_opened_by_its_own_file_asks_too(tmp_path, way_in, keys):
    path, player = left(riding(Player(tmp_path).title())), Player(tmp_path)
    way_in(player.shell, campaigns.battle_file(path, 1))
    assert QUESTION in player.press(*keys).screen
    player.press(*YES)
    assert records.read(path).unranked


@pytest.mark.soak
def test_a_battle_is_not_reviewed_while_the_ride_is_ranked(rider, tmp_path):
    refusal, path = "only once all of it is over", path_of(rider)
    played_out(rider.page.session)
    rider.page.nudged()
    assert refusal in worked(rider.wait().press("r")).screen
    assert "to win" not in rider.press("escape", "m").screen

    (link := tmp_path / "link.toml").symlink_to(battle := campaigns.battle_file(path, 1))
    for save in (path, battle, link):
        assert refusal in worked(watching(tmp_path, save)[0].press("r")).screen
        outcome = posse("analyse", save)
        assert (outcome.status, outcome.out, refusal in outcome.err) == (1, "", True)
        assert posse("replay", save, "--html", tmp_path / "a.html", "--highlights").status == 0
        *_, game = WebPage((tmp_path / "a.html").read_bytes()).data["games"].values()
        assert (game["chances"], refusal in game["remark"]) == ([], True)


def test_a_ride_that_is_open_elsewhere_cannot_be_branched(tmp_path):
    path, other = path_of(first := riding(Player(tmp_path).title())), Player(tmp_path)
    open_replay(other.shell, campaigns.battle_file(path, 1))
    assert "open in another copy" in other.press("b", "enter", *YES).screen
    assert not branches(first)
    assert is_ranked(path)


def test_practice_unranks_a_first_attempt_that_waits_in_the_trash(tmp_path):
    home = Home.under(tmp_path)
    trashed = rename_and_trash.delete(home, left(daily(Player(tmp_path).title())))
    player = daily(Player(tmp_path).title())
    assert QUESTION in player.screen
    player.press("enter")
    assert (home.saves(), is_ranked(trashed)) == ([], True)

    assert daily(player).press(*YES).controller.state.setup.practice
    assert not is_ranked(rename_and_trash.recover(home, trashed))


def test_of_two_attempts_that_begin_together_only_one_is_first(tmp_path):
    ride = Daily(Home.under(tmp_path), disk.FRONTIER, DAY)
    attempts = ride.begin(), ride.begin()
    assert [records.read(each).setup.practice for each in attempts] == [False, True]
    assert not any(map(is_ranked, attempts))


def test_a_daily_can_be_watched_only_by_those_with_no_rank_to_gain(venue):
    ada = riding(Caller(venue, "Ada", watchable=True))

    def can_watch():
        bo = Caller(venue, "Bo").choose("Watch").press("enter")
        assert spectator_page_of(bo.shell) or "once you have ridden yours" in bo.screen
        return bool(spectator_page_of(bo.shell))

    assert not can_watch()
    ride = Daily(venue.players.home(Caller(venue, "Bo").id), disk.FRONTIER, DAY)
    ride.begin()
    assert not can_watch()
    ride.begin()
    assert can_watch()
    assert is_ranked(path_of(ada))
