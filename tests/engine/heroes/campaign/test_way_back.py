"""What is ours in a campaign: changing parts, backers and stand-ins."""

import pytest
from attrs import evolve

from engine.heroes.campaign import events as ev
from engine.heroes.definitions.campaigns import Circuit
from engine.kernel.campaign import CampaignOptions
from engine.skirmish.campaign.decisions import Nominate, Onward
from engine.skirmish.campaign.events import GameFought, GamePosted
from engine.skirmish.campaign.state import Tally
from tests.engine.heroes.campaign.test_between_games import CAMPAIGN, LEADER, after, recovering
from tests.engine.heroes.staging import content

WON, LOST, DRAWN = (5, 0), (0, 5), (0, 0)


def started(pack=None):
    pack = pack or content()
    options = CampaignOptions(1, forces=("ninth_survey",) * 2)
    return CAMPAIGN.start(pack, CAMPAIGN.arrange(pack, options))


def parts_played(run, *scenarios):
    for scenario in scenarios:
        run = CAMPAIGN.apply(run, GamePosted(scenario))
        due = CAMPAIGN.engagement(run)
        yield CAMPAIGN.battles.start(due.content, due.setup).part_id(0)
        run = CAMPAIGN.apply(run, GameFought(Tally((0,), WON, 6)))


def test_parts_alternate_over_the_games_that_have_them():
    played = parts_played(
        started(), "boarders", "shootout", "force_field", "robot_hunt", "boarders"
    )

    assert list(played) == ["boarders", "", "guards", "runners", "ships_company"]


@pytest.mark.parametrize(("scored", "renown"), [(WON, 5), (LOST, 2), (DRAWN, 2)])
def test_only_a_crew_that_did_not_win_is_backed_and_its_standing_does_not_change(scored, renown):
    scene = recovering(after(scored=scored))

    assert (scene.finish().renown, scene.game.state.scored(0)) == (renown, scored[0])


def test_the_worst_defeat_leaves_enough_to_fill_every_place_again():
    scene = recovering(after(*["out_of_action"] * 5, scored=LOST))
    side = scene.finish(*[10] * 5, Nominate(LEADER))

    assert (len(side.roster), side.renown) == (1, 10)


def test_nobody_is_backed_after_the_last_game():
    run = CAMPAIGN.fold(started(), [GameFought(Tally((1,), LOST, 6))] * 5)

    assert recovering(after(scored=LOST, run=run)).finish().renown == 0


def leader_resting(scored, run=None):
    scene = recovering(after("wounded", scored=scored, run=run))
    scene.finish(6, Onward())
    return scene.game.state


def test_a_stand_in_has_the_role_and_weapons_of_a_loser_who_rests_and_nothing_else():
    run = CAMPAIGN.apply(leader_resting(LOST), ev.Equipped(0, LEADER, "jetpack"))
    *own, stand_in = CAMPAIGN.engagement(run).setup.forces[0].members

    assert (len(own), stand_in.role, stand_in.guns) == (4, "leader", ("auto_rifle", "auto_pistol"))
    assert (stand_in.traits, stand_in.gear, stand_in.hired) == ((), (), True)
    assert len(CAMPAIGN.fielded(leader_resting(WON), 0).members) == 4


def test_what_befalls_a_stand_in_befalls_nobody_on_the_roster():
    run = after(*["fit"] * 4, "out_of_action", run=leader_resting(LOST))

    assert [hand.condition for hand in run.sides[0].roster] == ["fit"] * 5


def test_a_campaign_without_these_keys_plays_as_the_book_does():
    ours = content().campaign["long_haul"]
    kept = {
        key: getattr(ours, key) for key in ("name", "games", "names", "post_game", "hired_guns")
    }
    run = started(evolve(content(), campaign={"long_haul": Circuit(**kept)}))
    beaten = leader_resting(LOST, run)

    assert list(parts_played(run, "boarders", "boarders")) == ["boarders"] * 2
    assert (beaten.sides[0].renown, len(CAMPAIGN.fielded(beaten, 0).members)) == (0, 4)


def test_a_simulation_counts_the_winners_who_win_again_and_leaves_out_draws():
    winners = [(0,), (0,), (1,), (), (1,), (0,)]
    events = [GameFought(Tally(each, DRAWN, 6)) for each in winners]

    assert CAMPAIGN.tallies(events) == {"after_a_win": 3, "won_again": 1}
