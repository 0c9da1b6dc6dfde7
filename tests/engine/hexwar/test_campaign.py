import pytest
from attrs import evolve

from content.convert import plain_codec
from engine.hexwar.campaign.answers import Dismiss, Drill, Hire
from engine.hexwar.campaign.events import Supplied
from engine.hexwar.campaign.state import Service
from engine.hexwar.definitions import BattleGroup, Veteran
from engine.hexwar.orders import Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.skirmish.campaign.decisions import Onward
from engine.skirmish.campaign.state import Chapter, Tally
from tests.engine.hexwar.staging import scene
from tests.support.quick_campaigns import QuickCampaign, Staged
from tests.support.script import only, rolls
from tests.support.skirmishes import library

CONTENT, RULES = library("hexwar").content, RULEBOOK.campaign()
HEAVY, WARDEN = "starsapien_heavy", "starsapien_warden"
FELL, STOOD = Service(fell=True), Service()


def run_with(*units, winners=(0,), **side):
    """After a game for each of `winners`, at 20 tokens, with no Supply unless it is given."""
    group = BattleGroup(name="Ours", faction="starsapiens", units=units)
    run = RULES.start(CONTENT, RULES.arrange(CONTENT, CampaignOptions(1, forces=(group,))))
    chapters = tuple(Chapter("annihilation", Tally((seat,), (0, 0), 5)) for seat in winners)
    side = {"supply": 0, "outing": (STOOD,) * len(units), **side}
    return evolve(run.changed(0, **side), chapters=chapters, scenario="annihilation")


def after_battle(run, *dice):
    return Staged(RULES, run, "recovery").finish(*dice)


def test_a_battle_tells_who_fell_and_what_each_destroyed():
    staged = scene("A....b.C", b={"health": 1})

    staged.play(Shoot("A", "b"), rolls("shot", 1), rolls("save", 9))

    assert RULES.result(staged.battle, 0) == (Service(kills=3), STOOD)
    assert RULES.result(staged.battle, 1) == (FELL,)


def test_the_two_survivors_that_destroyed_most_earn_an_honour_and_a_name():
    outing = Service(1), Service(9, fell=True), Service(2), Service(3)

    side = after_battle(run_with(*[HEAVY] * 4, outing=outing), 1, 2, 5)

    assert [each.honours for each in side.roster] == [(), (), ("brawler",), ("dead_eye",)]
    assert len({each.name for each in side.roster} - {None}) == 2


def test_the_fallen_fight_again_on_five_or_less():
    side = after_battle(run_with(HEAVY, HEAVY, WARDEN, outing=(STOOD, FELL, FELL)), 5, 6)

    assert (side.force.fielded, side.buried) == ((HEAVY, WARDEN), 1)


def test_the_last_unit_always_gets_home():
    assert after_battle(run_with(HEAVY, WARDEN, outing=(FELL, FELL)), 10).force.fielded == (HEAVY,)


@pytest.mark.parametrize(
    ("winners", "supply"),
    [((0,), 6), ((0, 1), 17), ((1,), 17 + 3), ((1, 1), 17 + 6), ((1, 1, 0), 6 + 3)],
)
def test_a_loser_can_fill_its_ranks_and_whoever_is_behind_has_relief(winners, supply):
    assert after_battle(run_with(HEAVY, winners=winners)).supply == supply


def test_the_supply_of_the_largest_campaign_can_be_saved():
    run = run_with(HEAVY, winners=(1,) * 8)
    staged = Staged(RULES, evolve(run, setup=evolve(run.setup, size=999)), "recovery")
    (supplied,) = only(staged.play(), Supplied)

    assert supplied.relief == 1198
    codec = plain_codec()
    assert codec.read(codec.write(supplied), RULES.event_family) == supplied


def test_supply_buys_units_and_honours_and_a_dismissal_gives_tokens_back():
    staged = Staged(RULES, run_with(HEAVY, supply=5), "port")

    side = staged.finish(Hire(WARDEN), Drill(1, "brawler"), Dismiss(0), Onward())

    assert (side.supply, side.force.fielded) == (3, (WARDEN,))
    assert side.roster[0].sheet(CONTENT).melee_skill == CONTENT.unit[WARDEN].melee_skill + 1


@pytest.mark.parametrize(
    ("units", "supply", "answer", "reason"),
    [
        ([HEAVY] * 6, 9, Hire(HEAVY), "over the limit of 20"),
        ([HEAVY], 2, Hire(HEAVY), "costs 3 Supply, and you have 2"),
        ([HEAVY], 9, Hire("rootkin_whelp"), "not one of the choices"),
        ([WARDEN], 9, Drill(0, "long_shot"), "gain nothing"),
        ([HEAVY], 9, Dismiss(0), "last unit"),
    ],
)
def test_what_cannot_be_bought_is_barred_with_the_reason(units, supply, answer, reason):
    assert reason in Staged(RULES, run_with(*units, supply=supply), "port").decision.refusal(answer)


def test_a_veteran_takes_its_name_and_honours_into_the_battle():
    run = run_with(HEAVY)
    ash = Veteran(unit=HEAVY, name="Ash", honours=("dead_eye", "long_shot"))
    run = run.changed(0, force=evolve(run.sides[0].force, veterans=(ash,)))

    figure = RULEBOOK.start(CONTENT, RULES.engagement(run).setup).figures["A1"]

    assert figure.name == "Heavy Ash"
    assert (figure.unit.ballistic_skill, figure.unit.weapon_range, figure.unit.tokens) == (6, 21, 3)


def test_the_computer_comes_back_from_a_defeat_at_full_strength():
    campaign, defeats = QuickCampaign("hexwar"), 0
    for _ in campaign.play():
        run = campaign.game.state
        if RULES.battle_due(run) and run.chapters and 1 not in run.chapters[-1].tally.winners:
            defeats += 1
            assert run.room(1) < 3
    assert defeats
