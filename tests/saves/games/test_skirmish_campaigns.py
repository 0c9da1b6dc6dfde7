"""A campaign between forces outlives a crash, and a pack that is changed or taken away."""

import shutil
from contextlib import closing

import pytest

from content import packs
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import Stream
from engine.kernel.events import Source
from engine.kernel.random_bot import RandomBot
from saves.games import campaigns, pack_changes, records
from saves.games.campaigns import CampaignSession
from saves.games.session import Session
from saves.home import Home
from tests.support.command_line import posse
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS


def set_length(pack, games):
    rules = pack.parent.name
    first = rulebooks.load(rules).campaign().lengths(packs.load(rulebooks.load(rules), []).content)
    text = f'[campaign.ours]\nextends = "{first[0]}"\nname = "Ours"\ngames = {games}\n'
    (pack / "games.toml").write_text(text)


def keep_house(run, until):
    bot = run.rules.bots()["tactician"](Stream(b"k", "bot"))
    while run.game.decision and not until(run.game.state):
        seat = run.game.decision.seat
        run.session.answer(seat, bot.choose(run.game.view(seat)), Source.BOT)


@pytest.fixture(scope="module", params=SKIRMISH_CAMPAIGNS)
def crashed(request, tmp_path_factory):
    """A folder with a pack, and a campaign that was killed as its first battle ended."""
    rulebook, folder = rulebooks.load(request.param), tmp_path_factory.mktemp("a") / request.param
    (pack := folder / "ours").mkdir(parents=True)
    (pack / "pack.toml").write_text(
        f'id = "ours"\nname = "Ours"\nversion = "1"\nrules = "{rulebook.id}"\n'
    )
    set_length(pack, 3)
    options = CampaignOptions(1, length="ours", against="random")
    path = campaigns.new_campaign(
        Home.under(folder), rulebook, packs.load(rulebook, [pack]), options
    )
    with closing(Session(path)) as session:
        keep_house(run := CampaignSession(session), run.rules.battle_due)
        with closing(run.open_battle()) as battle:
            bot = RandomBot(Stream(b"k", "bot"))
            while decision := battle.game.decision:
                battle.answer(decision.seat, bot.choose(battle.game.view(decision.seat)))
    return folder


@pytest.fixture
def path(crashed, tmp_path):
    return Home.under(shutil.copytree(crashed, tmp_path / crashed.name)).saves()[0]


def continued(path):
    with closing(Session(path)) as session:
        assert CampaignSession(session).open_battle() is None
        return session.game.state


def in_port(path, *folders):
    """The news of the packs and the state, once the campaign can take a change."""
    with closing(Session(path)) as session:
        (run := CampaignSession(session)).open_battle()
        keep_house(run, lambda state: run.rules.digests(state) is not None)
        return pack_changes.catch_up(run, folders), run.game.state


@pytest.mark.soak
def test_a_result_is_taken_in_once_wherever_the_crash_cuts_the_file(path):
    size = path.stat().st_size
    assert records.read(path).final_state().chapters == ()
    whole, written = continued(path), path.read_bytes()

    assert len(whole.chapters) == 1
    for cut in (size + 1, (size + len(written)) // 2, len(written) - 9, len(written)):
        path.write_bytes(written[:cut])
        assert continued(path) == whole


@pytest.mark.soak
def test_it_goes_on_without_a_pack_that_is_gone(path):
    shutil.rmtree(path.parents[2] / "ours")
    news, run = in_port(path)

    assert (news[0], run.games_left) == ("The pack Ours is missing.", 2)


@pytest.mark.parametrize(("games", "left"), [(5, 4), (1, 1)])
@pytest.mark.soak
def test_a_changed_pack_takes_effect_once_but_a_posted_game_is_still_played(path, games, left):
    set_length(pack := path.parents[2] / "ours", games)
    news, run = in_port(path, pack)

    assert (news[0], run.games_left) == ("The pack Ours has changed.", left)
    assert in_port(path, pack) == ([], run)
    assert posse("verify", path).status == 0
