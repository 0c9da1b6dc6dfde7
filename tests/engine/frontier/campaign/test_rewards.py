"""Rewards, and the Keepsakes and Talents that a campaign keeps."""

from fractions import Fraction

import pytest
from attrs import evolve

from engine.frontier import events as battle_ev
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import arms, battle_setup, build, ledger, reward_tactics, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.credits import Credit, CreditTally
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.prerequisites import is_of_use
from engine.frontier.campaign.state import Encounter, Phase, Prize
from engine.frontier.definitions import trail_events as te
from engine.frontier.definitions.pieces import Keepsake
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.trail import Terms
from engine.frontier.state import Side
from engine.kernel.events import Modifier, Roll
from tests.support.builds import at_reward, offering, ridden
from tests.support.fortunes import befall
from tests.support.scene import Scene, content_with, hostile, pioneer
from tests.support.trail import Trail, changed, library

PIECES = """
[keepsake.bellows]
name = "Bellows"
abilities = ["fanned"]
[ability.fanned]
when = "hits"
if = [{ test = "status", who = "target", status = "burning" }]
effects = [{ do = "wound", who = "target" }]
"""


def with_keepsakes(**keepsakes):
    return evolve(library().content, keepsake=library().content.keepsake | keepsakes)


def of_theme(theme):
    return [name for name, each in library().content.keepsake.items() if theme in each.tags]


def test_a_keepsake_and_a_talent_ride_into_battle_and_terms_hold():
    charm = Keepsake(name="Charm", gain=Gain(grit=1), terms=Terms(prices=-10))
    trail = Trail(content=with_keepsakes(charm=charm)).until(Phase.RIDING)
    deputy = next(each for each in trail.run.deputies(0) if build.open_talents(trail.run, each))
    talent, grit = min(build.open_talents(trail.run, deputy)), roster.sheet(trail.run, deputy)

    befall(trail, ev.KeepsakeGained(0, "charm"))
    assert roster.sheet(trail.run, deputy).profile.grit == grit.profile.grit + 1
    befall(trail, ev.TalentGained(deputy.id, talent))

    (posse,) = battle_setup.engagement(trail.run, trail.run.job).setup.posses
    assert posse.keepsakes == ("charm",)
    assert [each.talents for each in posse.deputies if each.talents] == [(talent,)]
    assert ledger.terms(trail.run, 0).prices == ledger.terms(Trail().run, 0).prices - 10


def test_an_event_gives_and_takes_pieces():
    gifts = (te.GainKeepsake(tagged="daring"), te.GainTalent())
    choices = (
        te.Choice(text="Take", effects=gifts),
        te.Choice(text="Pay", effects=(te.LoseKeepsake(),)),
    )
    trail = Trail(content=changed("trail_event", "the_parcel", choices=choices))

    def meet():
        befall(trail, ev.Encountered(Encounter("the_parcel", 0, 2)), ev.PhaseBegun(Phase.TRAIL))
        trail.answer(an.Rename(1, "Vega"))

    meet()
    assert trail.decision.refusal(an.Choose(1)) == "The Posse has no Keepsake."
    trail.answer(an.Choose(0))
    (keepsake,) = trail.run.purses[0].keepsakes
    assert keepsake in of_theme("daring")
    assert len(trail.run.pioneers[2].talents) == 1


@pytest.mark.parametrize("players", [1, 2])
def test_nothing_on_offer_in_a_whole_run_is_junk(players):
    trail = ridden(players=players)
    story = trail.record.story(trail.game.history.events)
    offers = [(run, event.reward) for run, event in story if isinstance(event, ev.RewardOffered)]

    assert {each.seat for _, each in offers} == set(range(players))
    for run, reward in offers:
        assert len(set(reward.prizes)) == 3 or reward.source in ("promotion", "training")
        for prize in reward.prizes:
            assert prize.keepsake not in run.purses[reward.seat].keepsakes
            assert prize.keepsake or reward.source not in ("wanted", "boss", "cache")
            if prize.weapon:
                assert arms.improvement(run, run.pioneers[prize.pioneer], prize.weapon) > 0
            if prize.kind == "talent":
                assert build.can_learn(run, run.pioneers[prize.pioneer], prize.talent)


def test_a_piece_that_waits_on_a_status_is_of_no_use_until_something_inflicts_it():
    content = content_with(PIECES)
    bellows = content.keepsake["bellows"]

    assert not is_of_use(content, bellows, frozenset([("status", "marked")]))
    assert is_of_use(content, bellows, frozenset([("status", "burning")]))


def test_a_weapon_that_cannot_fire_at_close_range_improves_nobody():
    assert arms.best_bearer(at_reward().run, 0, "pack_mortar") is None


def test_a_boss_gives_a_keepsake_and_then_a_talent():
    trail = at_reward()
    while trail.until(Phase.RIDING).run.here.kind != "boss":
        trail.fight()

    trail.fight()
    trail.until(Phase.REWARD)

    kinds = [{prize.kind for prize in reward.prizes} for reward in trail.run.rewards]
    assert kinds == [{"keepsake"}, {"talent"}]


def test_offers_lean_toward_the_themes_that_are_held():
    trail, (first, *others) = at_reward(), of_theme("daring")
    befall(trail, *(ev.KeepsakeLost(0, name) for name in trail.run.purses[0].keepsakes))
    before, keepsakes = build.open_keepsakes(trail.run, 0), trail.run.content.keepsake
    befall(trail, ev.KeepsakeGained(0, first))

    after = build.open_keepsakes(trail.run, 0)

    assert first not in after
    own = {name for name in before if build.marshals_rule(trail.run, 0, keepsakes[name])}
    assert {after[name] / before[name] for name in others if name in before.keys() - own} == {2}
    assert {before[name] / keepsakes[name].weight for name in own} == {2}


def test_a_piece_whose_trait_is_there_already_is_not_offered():
    run = at_reward().run

    def posse(marshal, *talents):
        deputy = evolve(run.deputies(0)[0], discipline="grenadier", talents=talents)
        purses = (evolve(run.purses[0], marshal=marshal, keepsakes=()),)
        now = evolve(run, purses=purses, pioneers={**run.pioneers, deputy.id: deputy})
        return {*build.open_keepsakes(now, 0), *build.open_talents(now, deputy)}

    assert {"miners_helmet", "fuse_snips", "grenadier_fire_in_the_hole"} <= posse("marrow")
    assert not {"miners_helmet", "grenadier_fire_in_the_hole"} & posse("quan")
    assert "fuse_snips" not in posse("marrow", "grenadier_cooked_off")


def test_a_reward_can_be_refused_for_coin():
    trail = at_reward()
    coin = trail.run.purses[0].coin

    trail.answer(an.Onward())

    assert trail.run.purses[0].coin == coin + trail.run.trail.rewards.coin
    assert trail.run.phase is not Phase.REWARD


def test_a_promotion_brings_a_rank_and_then_a_choice_of_that_deputys_talents():
    trail = offering(at_reward(), Prize(pioneer=2))

    trail.answer(an.Choose(0))
    lessons = trail.decision.reward.prizes
    trail.answer(an.Choose(1))

    assert [each.pioneer for each in lessons] == [2, 2, 2]
    assert trail.run.pioneers[2].rank == "veteran"
    assert trail.run.pioneers[2].talents[-1] == lessons[1].talent


def test_a_weapon_can_go_to_another_bearer():
    trail = offering(at_reward(), Prize(weapon="sniper_rifle", pioneer=1))

    trail.answer(an.Arm(0, 2))

    assert "sniper_rifle" in [item.ware.id for item in trail.run.carried(2)]


def test_a_town_sells_each_keepsake_once():
    trail = at_reward().until(Phase.TOWN)
    befall(trail, ev.CoinChanged(0, 500, "trail"))
    trail.answer(an.Rename(1, "Vega"))
    name, coin = trail.run.keepsakes_for_sale[0], trail.run.purses[0].coin
    price = build.price(trail.run, 0, name)

    trail.answer(an.BuyKeepsake(0))

    assert name in trail.run.purses[0].keepsakes
    assert trail.run.purses[0].coin == coin - price
    assert trail.decision.refusal(an.BuyKeepsake(0))


def test_the_tactician_follows_its_build_unless_it_favours_a_theme():
    def plainest(theme):
        return [n for n in of_theme(theme) if library().content.keepsake[n].tags == (theme,)]

    held, second = plainest("overwatch")[:2]
    trail = offering(at_reward(), Prize(keepsake=plainest("blasts")[0]), Prize(keepsake=second))
    befall(trail, ev.KeepsakeGained(0, held))
    reward = trail.run.rewards[0]

    assert reward_tactics.best(trail.run, reward) == 1
    assert reward_tactics.best(trail.run, reward, reward_tactics.Taste(theme="blasts")) == 0


def test_a_piece_is_credited_with_what_its_abilities_did():
    scene = Scene("Ab", toml=PIECES, A=pioneer(), b=hostile())
    holder = evolve(scene["A"].sheet, keepsakes=("bellows",))
    battle = scene.game.rules.apply(scene.battle, battle_ev.Mustered(holder))
    sure, tally = Fraction(1), CreditTally({"A": 1})
    foe = next(name for name, each in battle.figures.items() if each.side is Side.HOSTILE)
    roll = Roll(12, "aim", (1,), "A", 6, (Modifier("fanned", 1),))

    for event in (
        battle_ev.Attacked("A", foe, "revolver", "ranged", sure, sure, sure, ("fanned",)),
        roll,
        roll,
        battle_ev.AbilityUsed("fanned", "A"),
        battle_ev.Wounded(foe, 2, "fanned", "A"),
        battle_ev.Wounded(foe, 5, "revolver", "A"),
        battle_ev.Wounded("A", 1, "fanned", "A"),
        battle_ev.Nixed(foe, "fanned", "A"),
        battle_ev.MoxieChanged("A", 1, "fanned"),
    ):
        tally.tell(battle, event)

    done = Credit(0, keepsake="bellows", fired=1, rolls=2, wounds=2, nixes=1, moxie=1)
    assert tally.credits == (done,)


def test_the_hall_of_fame_keeps_how_far_a_run_got():
    run = ridden(wins=5).run

    figures = HOMESTEAD.fame(run).figures

    assert (figures["land"], figures["keepsakes"]) == (1, len(run.purses[0].keepsakes))
