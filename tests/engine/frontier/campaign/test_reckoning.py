import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, ledger, outlaw
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Succeeding
from engine.frontier.campaign.state import Phase
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Modifier, Roll
from tests.support.trail import Trail, changed, library

MARSHAL, MEDIC, SNIPER, SECOND_MARSHAL = 1, 2, 3, 8
LEFT_FOR_DEAD, DEAD = 11, 12


def quiet_trail(**options):
    """A long trail with nothing to meet on it, and no bot to spend the Coin."""
    content = options.pop("content", None) or library().content
    return Trail(content=evolve(content, trail_event={}), **{"length": "long"} | options)


def ride_on(trail):
    """Decline everything up to the next job board, and take the usual job."""
    while trail.decision and trail.run.phase is not Phase.RIDING:
        trail.answer(an.Choose(1) if trail.run.phase is Phase.BOARD else an.Onward())
    return trail


@pytest.mark.parametrize(
    ("face", "resting", "injuries", "gone"),
    [
        (6, False, 0, None),
        (7, True, 0, None),
        (10, False, 1, None),
        (11, False, 0, "left_for_dead"),
        (12, False, 0, "dead"),
    ],
)
def test_each_nixed_deputy_rolls_on_the_table(face, resting, injuries, gone):
    trail = Trail()
    events = trail.fight(fallen=[MEDIC], fates=[face])

    medic = trail.run.pioneers[MEDIC]
    assert (medic.resting, len(medic.injuries), medic.gone) == (resting, injuries, gone)
    assert [e.by for e in events if isinstance(e, Roll) and e.purpose == "fate"] == [str(MEDIC)]


def test_a_defeat_makes_the_table_worse():
    trail = Trail()
    events = trail.fight(won=False, fallen=[MEDIC], fates=[11])

    assert trail.run.pioneers[MEDIC].gone == "dead"
    assert next(e for e in events if isinstance(e, Roll)).modifiers == (Modifier("defeat", 1),)


def test_a_resting_deputy_misses_exactly_one_job():
    trail = quiet_trail()
    trail.fight(fallen=[MEDIC], fates=[7])
    assert MEDIC not in ride_on(trail).riders()
    trail.fight()
    assert MEDIC in ride_on(trail).riders()


def test_the_marshal_dies_of_a_second_grave_injury_and_the_run_with_them():
    trail = quiet_trail()
    events = trail.fight(fallen=[MARSHAL], fates=[DEAD])
    assert ev.GravelyHurt(MARSHAL) in events
    ride_on(trail).fight(fallen=[MARSHAL], fates=[LEFT_FOR_DEAD])

    assert ride_on(trail).run.ending == "marshal_dead"


def test_three_failures_in_a_row_end_the_run_and_a_win_clears_the_count():
    trail = quiet_trail()
    for won in (False, False, True, False, False):
        ride_on(trail).fight(won)
    assert ride_on(trail).run.ending is None
    trail.fight(won=False)
    assert ride_on(trail).run.ending == "disgraced"


@pytest.mark.parametrize(("won", "ending"), [(True, "homestead"), (False, "overrun")])
def test_the_finale_ends_the_run_either_way(won, ending):
    trail = Trail(length="short")
    while not trail.until(Phase.RIDING, len(trail.run.chapters)).run.job.finale:
        trail.fight()
    trail.fight(won)
    assert ride_on(trail).run.ending == ending


def test_a_win_pays_coin_rep_and_salvage_and_a_loss_only_a_little():
    winner, loser = quiet_trail(), quiet_trail()
    coin = winner.run.purses[0].coin + ledger.terms(winner.run, 0).income
    winner.fight()
    loser.fight(won=False)
    job = winner.run.job

    assert (winner.run.purses[0].coin, winner.run.rep) == (coin + job.coin, job.rep)
    assert len(set(winner.run.spoils[0].wares)) == 3
    assert (loser.run.purses[0].coin, loser.run.spoils) == (
        coin + ledger.scaled(job.coin // 2, 60),
        (),
    )
    assert 0 < loser.run.rep < job.rep / 2


def test_experience_brings_ranks_to_deputies_and_a_choice_of_perks_to_the_marshal():
    trail = quiet_trail()
    trail.fight(nixes=18)
    assert (trail.run.pioneers[MEDIC].experience, trail.run.pioneers[MEDIC].rank) == (8, "veteran")

    trail.answer(an.Onward())
    perks = trail.run.spoils[0].perks
    trail.answer(an.Choose(2))
    assert trail.run.marshal(0).perks == ("tenacious", perks[2])


def test_a_step_of_experience_that_was_met_exactly_is_not_rewarded_again():
    trail = quiet_trail()
    trail.fight(nixes=18)

    events = ride_on(trail).fight(won=False, nixes=0)

    assert trail.run.marshal(0).experience == 9
    assert not [each for each in events if isinstance(each, ev.Promoted | ev.SpoilOffered)]


def test_a_fourth_perk_needs_one_dropped():
    schooling = library().content.trail["long"].schooling
    trail = quiet_trail(
        content=changed("trail", "long", schooling=evolve(schooling, perks=(1, 3, 5)))
    )
    trail.fight(nixes=12)
    trail.answer(an.Onward())
    for _ in range(2):
        trail.answer(next(each for each in trail.decision.answers() if isinstance(each, an.Choose)))
    fresh = next(
        n for n, p in enumerate(trail.run.spoils[0].perks) if p not in trail.run.marshal(0).perks
    )

    with pytest.raises(RefusedError, match="one must be dropped"):
        trail.answer(an.Choose(fresh))
    trail.answer(an.DropPerk("tenacious"), an.Choose(fresh))
    assert len(trail.run.marshal(0).perks) == 3


def test_a_consumable_stays_spent_and_is_gone_at_its_limit():
    trail = quiet_trail()

    def grenades():
        return [item.used for item in trail.run.inventory(0) if item.ware.id == "frag_grenade"]

    trail.fight(used={MARSHAL: {"frag_grenade": 1}})
    assert grenades() == [1]
    ride_on(trail).fight(used={MARSHAL: {"frag_grenade": 2}})
    assert grenades() == []


def feuding(**feud):
    sure = evolve(library().content.trail["long"].feud, **{"turns": 12, "invades": 12} | feud)
    trail = quiet_trail(content=changed("trail", "long", feud=sure))
    revolver = next(item for item in trail.run.inventory(0) if item.ware.id == "revolver")
    trail.answer(an.Issue(revolver.id, SNIPER))
    trail.fight(fallen=[SNIPER], fates=[LEFT_FOR_DEAD])
    return ride_on(trail), revolver.id


def test_one_left_for_dead_comes_back_as_the_outlaw_with_their_name_and_gun():
    trail, revolver = feuding()
    run = trail.run
    _, _, content, setup = battle_setup.engagement(run, run.job, run.invaded)

    sheet = content.hostile[setup.groups[-1]]
    assert (sheet.name, sheet.lone) == ("Wren", True)
    assert sheet.weapons["gun"] in map(content.weapon.get, content.deputy["sniper"].weapons)
    assert revolver not in [item.id for item in run.inventory(0)]


def test_the_outlaw_grows_by_getting_away():
    trail, _ = feuding()
    before = outlaw.sheet(trail.run).profile
    trail.fight(outlaw="escaped")
    assert outlaw.sheet(trail.run).profile == before.plus(trail.run.trail.feud.growth)


def test_nixing_the_outlaw_pays_the_bounty_and_returns_the_gear():
    trail, revolver = feuding(nemesis=None)
    events = trail.fight(outlaw="nixed")

    assert ev.CoinChanged(0, trail.run.trail.feud.bounty, "bounty") in events
    assert trail.run.outlaw is None
    assert revolver in [item.id for item in trail.run.spares(0)]


def test_each_escape_adds_the_bounty_again():
    trail, _ = feuding()
    trail.fight(outlaw="escaped")
    ride_on(trail).fight(outlaw="nixed")

    events = ride_on(trail).fight(outlaw="nixed")

    assert ev.CoinChanged(0, 2 * trail.run.trail.feud.bounty, "bounty") in events


def test_the_outlaw_always_turns_up_at_the_finale():
    trail, _ = feuding(invades=0)
    while not trail.until(Phase.RIDING, len(trail.run.chapters)).run.job.finale:
        assert not trail.run.invaded
        trail.fight()
    assert trail.run.invaded


def test_with_two_posses_a_dead_marshal_is_succeeded_until_both_founders_are_dead():
    trail = quiet_trail(players=2)
    trail.fight(fallen=[MARSHAL, SECOND_MARSHAL], fates=[DEAD, DEAD])
    ride_on(trail).fight(fallen=[MARSHAL], fates=[DEAD])
    trail.answer(an.Onward())

    assert isinstance(trail.decision, Succeeding)
    trail.answer(an.Succeed(MEDIC))
    assert trail.run.marshal(0).name == "Doc Amsel"
    assert [item.ware.id for item in trail.run.carried(MEDIC)] == ["revolver"]
    assert ride_on(trail).riders()[0] == MEDIC

    trail.fight(fallen=[SECOND_MARSHAL], fates=[DEAD])
    assert ride_on(trail).run.ending == "marshal_dead"


def test_the_owner_can_go_on_alone_but_cannot_be_the_one_to_leave():
    trail = quiet_trail(players=2)
    with pytest.raises(RefusedError, match="Only the second Posse"):
        trail.answer(an.PartWays())
    trail.fight()
    while trail.decision.seat == 0:
        trail.answer(an.Onward())

    trail.answer(an.PartWays())

    assert len(ride_on(trail).riders()) == 7
