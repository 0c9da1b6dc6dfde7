from contextlib import closing

import pytest

from content.files import BadFileError
from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Phase
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions, Fame
from engine.kernel.dice import Stream
from engine.kernel.events import Source
from engine.kernel.random_bot import RandomBot
from saves.format import journal
from saves.games import campaigns, records, recovery
from saves.games.campaigns import CampaignSession
from saves.games.session import Session
from saves.home import Home
from saves.player import hall
from tests.support.command_line import posse
from tests.support.trail import Trail, library


@pytest.fixture
def path(tmp_path):
    """A campaign that has just taken its first job."""
    options = CampaignOptions(3, length="short")
    path = campaigns.new_campaign(Home.under(tmp_path), RULEBOOK, library(), options)
    with closing(Session(path)) as session:
        session.answer(0, an.Choose(1))
    return path


def fight(path, answers=10**6, source=Source.PERSON):
    """Play the battle that is due, and stop as if the process had been killed."""
    with (
        closing(Session(path)) as session,
        closing(CampaignSession(session).open_battle()) as battle,
    ):
        bot, game = RandomBot(Stream(b"k", "bot")), battle.game
        while game.decision and (answers := answers - 1) >= 0:
            battle.answer(game.decision.seat, bot.choose(game.view(0)), source)
        return game.state


def continued(path):
    with closing(Session(path)) as session:
        if battle := CampaignSession(session).open_battle():
            battle.close()
        return session.game.state, battle


def test_a_campaign_is_a_folder_with_its_own_file_and_one_for_each_battle(path):
    fight(path, answers=1)
    assert sorted(f.name for f in path.parent.glob("*.toml")) == ["battle-01.toml", "campaign.toml"]


def test_a_battle_under_way_is_continued_where_it_stood(path):
    state = fight(path, answers=9)
    assert continued(path)[1].game.state.figures == state.figures


def test_a_crash_between_a_battle_and_its_reckoning_pays_once(path):
    fight(path)
    assert records.read(path).final_state().phase is Phase.RIDING

    first, second = continued(path)[0], continued(path)[0]

    assert (first.phase, len(first.chapters)) == (Phase.REVIEW, 1)
    assert first == second


def test_a_reckoning_cut_short_on_disk_is_rolled_again_with_the_same_dice(path):
    fight(path)
    whole = continued(path)[0]
    path.write_bytes(path.read_bytes()[:-60])
    assert continued(path)[0] == whole


def test_deleting_a_battle_does_not_change_its_dice(path):
    state = fight(path, answers=9)
    campaigns.battle_file(path, 1).unlink()
    with pytest.raises(BadFileError, match="missing"):
        continued(path)
    copy = recovery.salvage(Home.under(path.parents[2]), recovery.examine(path))
    assert fight(copy, answers=9).figures == state.figures


def test_another_battle_put_in_its_place_is_refused(path, tmp_path):
    posse("simulate", "--games", 1, "--bot", "random", "--jobs", 1, "--out", tmp_path / "other")
    (tmp_path / "other" / "frontier-1.toml").rename(campaigns.battle_file(path, 1))
    with pytest.raises(BadFileError, match="not battle 1 of this campaign"):
        continued(path)


def test_continuing_reads_no_finished_battle(path, monkeypatch):
    fight(path)
    continued(path)
    read, real = [], journal.read
    monkeypatch.setattr(journal, "read", lambda file: read.append(file.name) or real(file))
    continued(path)
    assert read == ["campaign.toml"]


@pytest.mark.parametrize(
    ("tip", "source", "aided"),
    [(False, Source.PERSON, False), (True, Source.PERSON, True), (False, Source.BOT, True)],
)
def test_a_tip_or_a_bots_play_is_on_the_campaigns_record(path, tip, source, aided):
    with (
        closing(Session(path)) as session,
        closing(CampaignSession(session).open_battle()) as battle,
    ):
        if tip:
            battle.note_tip()
    fight(path, source=source)
    assert continued(path)[0].aided is aided


def test_each_attempt_at_a_job_has_its_own_dice():
    record = Trail().record
    assert len({record.key, campaigns.battle_key(record, 1), campaigns.battle_key(record, 2)}) == 3


def test_a_run_enters_the_hall_once(tmp_path):
    home, fame = (
        Home.under(tmp_path),
        Fame(name="保安官", won=True, ending="homestead", seed=1, length="long"),
    )
    entry = hall.HallEntry(seal="abc", date="2027-01-31", fame=fame)
    hall.enter(home, "frontier", entry)
    hall.enter(home, "frontier", entry)
    assert hall.load(home, "frontier") == [entry]


def test_the_command_line_lists_replays_and_verifies_a_campaign(path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(path.parents[2]))
    (listed,) = posse("saves", "--json").json()

    assert (listed["kind"], listed["path"]) == ("campaign", str(path))
    assert '"kind": "rode_out"' in posse("replay", path.parent, "--json").out
    assert posse("verify", path).status == 0


def test_simulated_campaigns_are_kept_as_folders_that_verify(tmp_path):
    arguments = ("--campaign", "--bot", "random", "--games", 1, "--jobs", 1, "--json")
    result = posse("simulate", *arguments, "--out", tmp_path).json()
    files = sorted((tmp_path / "frontier-1").glob("*.toml"))

    assert (result["games"], result["wins"]) == (1, 0)
    assert len(files) == result["runs"]["lost"]["jobs"]["most"] + 1
    assert posse("verify", *files).status == 0
