from itertools import pairwise

import pytest
from attrs import evolve

from engine.board.cells import cells
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, maps, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Shopping
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.road_decisions import Camping
from engine.frontier.campaign.state import FIGHTS, Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.frontier.definitions.effects import ShiftInitiative
from engine.frontier.definitions.problems import problems
from engine.frontier.definitions.sheets import Gain
from engine.frontier.state import Outcome
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Event
from engine.kernel.random_bot import RandomBot
from saves.games import records
from tests.support.fortunes import befall
from tests.support.invariants import new_game
from tests.support.scene import only
from tests.support.trail import Trail, changed, library
from tui.frontier.campaign.log import sentence

WALKS_IT_OFF = 1


def sundown(seed=1, **options):
    return Trail(seed, length="sundown", **options).until(Phase.ROAD)


def ways_through(road, row=0, places=None):
    for place in range(len(road.rows[0])) if places is None else places:
        stop = road.rows[row][place]
        rests = ways_through(road, row + 1, stop.onward) if stop.onward else [[]]
        yield from ([stop, *rest] for rest in rests)


def come_through(trail, hurt, frak, won=True):
    """End the next fight with so many Wounds on each rider, and so much FRAK left."""
    deeds = tuple(Deeds(each, hurt=hurt) for each in trail.until(Phase.RIDING).riders())
    outcome = Outcome(won, "goal" if won else "out_of_time")
    result = Result(outcome=outcome, stage=1, rounds=4, deeds=deeds, frak=(frak,))
    trail.answer(an.Report(result))


def next_setup(trail):
    return HOMESTEAD.engagement(trail.until(Phase.RIDING).run).setup


def at_the_boss(trail):
    while trail.until(Phase.RIDING).run.here.kind != "boss":
        trail.fight()
    return trail


def test_every_way_through_a_land_has_two_or_three_fights_and_a_place_to_make_ready():
    run = sundown().run
    for seed in range(25):
        road = maps.road(evolve(run, setup=evolve(run.setup, seed=seed)), seed % 3)
        ways = list(ways_through(road))

        assert len(ways) >= 8
        assert {id(stop) for way in ways for stop in way} == {id(s) for r in road.rows for s in r}
        for way in ways:
            kinds = [stop.kind for stop in way]
            assert kinds[-2:] in (["town", "boss"], ["campfire", "boss"])
            assert sum(kind in FIGHTS for kind in kinds[:-1]) in (2, 3)
            assert not any(first == second != "fight" for first, second in pairwise(kinds))


@pytest.mark.parametrize("depth", range(8))
def test_a_land_of_any_depth_has_a_map(depth):
    run = sundown(content=changed("land", "borderlands", depth=depth)).run

    assert {len(way) for way in ways_through(run.road)} == {depth + 1}


def test_no_way_meets_a_fight_twice_while_there_are_others():
    content = changed("land", "borderlands", fights=("new",), wanted=(), bosses=())
    copy = evolve(content.adventure["powder_run"], tags=("new",))
    content = evolve(content, adventure={**content.adventure, **dict.fromkeys("abcdefghi", copy)})

    for way in ways_through(sundown(content=content).run.road):
        fights = [stop.job.adventure for stop in way if stop.job]
        assert len(set(fights)) == len(fights)
        assert set(fights) <= set("abcdefghi")


def test_a_land_whose_fights_have_no_adventure_is_a_problem():
    content = changed("land", "borderlands", fights=("nothing",))

    assert [each.message for each in problems(content)] == ['no Adventure has the tag "nothing"']


def test_only_a_road_that_leads_on_can_be_taken():
    stop = sundown().decision

    assert stop.refusal(an.Choose(2)) == "No road leads there from here."
    assert stop.refusal(an.Onward()) == "A road must be taken."


def test_wounds_and_frak_ride_into_the_next_fight_and_are_made_good_between_lands():
    trail = sundown()
    come_through(trail, hurt=1, frak=0)
    run = evolve(trail.run, phase=Phase.RIDING)
    setup = HOMESTEAD.engagement(run).setup

    assert setup.frak == (0,)
    assert setup.posses[0].marshal.past.wounds == 1

    come_through(at_the_boss(trail), hurt=1, frak=0)
    setup = next_setup(trail)

    assert trail.run.road.number == 1
    assert setup.frak == (6,)
    assert setup.posses[0].marshal.past.wounds == 0


def test_a_frak_heals_one_wound():
    trail = sundown()
    come_through(trail, hurt=1, frak=1)
    first, second, *_ = trail.until(Phase.ROAD).run.riders(0)

    assert trail.decision.refusal(an.Heal(99)) == "There is no Wound to heal."
    trail.answer(an.Heal(first.id))

    assert (trail.run.pioneers[first.id].wounds, trail.run.frak) == (0, (0,))
    assert trail.decision.refusal(an.Heal(second.id)) == "There is no FRAK left."


def test_a_pioneer_who_was_nixed_comes_back_with_half_their_health():
    trail = sundown().until(Phase.RIDING)
    marshal = trail.run.marshal(0)
    trail.fight(fallen=[marshal.id], fates=[WALKS_IT_OFF])

    health = roster.sheet(trail.run, marshal).profile.health
    assert trail.run.marshal(0).wounds == health // 2 > 0


@pytest.mark.parametrize(("answer", "wounds"), [(an.Rest(), 0), (an.Train(), 1)])
def test_a_campfire_gives_rest_or_training(answer, wounds):
    trail = sundown(content=changed("land", "borderlands", depth=2))
    come_through(trail, hurt=1, frak=0)
    for seed in range(2, 20):
        road = trail.until(Phase.ROAD).run.road
        if fires := [at for at in road.ways if road.ahead[at].kind == "campfire"]:
            break
        trail = sundown(seed, content=trail.run.content)
        come_through(trail, hurt=1, frak=0)
    deputy = trail.run.deputies(0)[0].id
    befall(trail, ev.RestChanged(deputy, True))
    trail.answer(an.Choose(fires[0]))
    assert isinstance(trail.decision, Camping)

    events = trail.answer(answer)

    assert trail.run.pioneers[deputy].rides == (answer == an.Rest())
    assert trail.run.marshal(0).wounds == wounds
    assert (ev.PhaseBegun(Phase.REWARD) in events) == bool(wounds)


def test_a_failed_fight_pays_for_its_nixes_and_has_no_reward():
    trail = sundown(content=changed("trail", "sundown", failure_coin=2))
    events = trail.fight(won=False, nixes=1) + trail.answer(an.Onward())

    assert ev.CoinChanged(0, 8, "job") in events
    assert ev.PhaseBegun(Phase.REWARD) not in events


@pytest.mark.parametrize(("won", "left"), [(True, 2), (False, 1)])
def test_a_posse_that_loses_regroups_and_each_heals_a_wound(won, left):
    trail = sundown()
    come_through(trail, hurt=2, frak=0, won=won)

    assert [each.wounds for each in trail.run.riders(0)] == [left] * 4


def test_only_the_first_win_after_a_loss_teaches_a_talent():
    trail, lessons = sundown(), []
    for won in (False, True, True):
        offered = only(trail.fight(won), ev.RewardOffered)
        lessons.append([e.reward for e in offered if e.reward.source == "comeback"])

    assert [len(each) for each in lessons] == [0, 1, 0]
    assert {prize.kind for prize in lessons[1][0].prizes} == {"talent"}


@pytest.mark.parametrize("seed", range(4))
def test_two_lessons_that_wait_together_never_offer_the_same_talent(seed):
    trail, offered = sundown(seed=seed), []
    while len([each for each in offered if each.source in ("training", "comeback")]) < 2:
        is_boss = trail.until(Phase.RIDING).run.here.kind == "boss"
        offered = [e.reward for e in only(trail.fight(won=is_boss), ev.RewardOffered)]
    lessons = [(p.pioneer, p.talent) for each in offered for p in each.prizes if p.talent]

    assert len(set(lessons)) == len(lessons) == 6


def test_every_stop_is_ridden_to_by_an_answer_even_on_a_lone_road():
    trail = sundown()
    while trail.until(Phase.RIDING).decision:
        trail.fight()
    events = trail.game.history.events
    causes = [first for first, second in pairwise(events) if isinstance(second, ev.StopReached)]

    assert len(causes) == 20
    assert all(isinstance(each, Answered) and type(each.answer) is an.Choose for each in causes)


def in_town(wounds, frak, coin):
    run = sundown().until(Phase.TOWN).run
    pioneers = {n: evolve(each, wounds=wounds * (n == 1)) for n, each in run.pioneers.items()}
    purses = (evolve(run.purses[0], coin=coin),)
    return Shopping(evolve(run, pioneers=pioneers, frak=(frak,), purses=purses), 0)


def test_the_doctor_heals_a_wound_for_coin():
    trail = sundown().until(Phase.TOWN)
    befall(trail, ev.WoundsCarried(1, 2), ev.CoinChanged(0, 10, "trail"))
    trail.answer(an.Rename(1, "Crane"))
    before = trail.run

    trail.answer(an.Bandage(1))

    assert trail.run.pioneers[1].wounds == 1
    assert trail.run.purses[0].coin == before.purses[0].coin - 10
    assert trail.run.frak == before.frak


def test_the_doctor_wants_a_wound_the_price_and_a_trail_that_allows_it():
    stop = in_town(wounds=1, frak=0, coin=9)
    town = evolve(stop.run.trail.town, wound=None)
    elsewhere = evolve(stop.run, content=changed("trail", "sundown", town=town))

    assert stop.refusal(an.Bandage(1)) == "That takes 10 Coin, and you have 9."
    assert stop.refusal(an.Bandage(2)) == "That is not on offer."
    assert Shopping(elsewhere, 0).refusal(an.Bandage(1)) == "That is not on offer."


@pytest.mark.parametrize(("frak", "pays"), [(0, True), (6, False)])
def test_the_tactician_pays_the_doctor_unless_it_has_frak_to_spare(frak, pays):
    stop = in_town(wounds=2, frak=frak, coin=10)
    view = evolve(sundown().game.view(0), decision=stop)

    assert (CampaignTactician(None).choose(view) == an.Bandage(1)) == pays


def test_a_failed_fight_pays_at_most_half_its_fee():
    trail = sundown()
    events = trail.fight(won=False, nixes=20)

    assert ev.CoinChanged(0, trail.run.chapters[0].job.coin // 2, "job") in events


def test_failed_fights_do_not_end_a_run_but_a_boss_does():
    trail = sundown(content=changed("trail", "sundown", failures=1))
    while trail.until(Phase.RIDING).run.here.kind != "boss":
        trail.fight(won=False)
    boss = trail.run.job.adventure
    trail.fight(won=False)
    trail.answer(an.Onward())

    assert trail.run.ending == "routed"
    assert HOMESTEAD.features(trail.run)["lost_at"] == [boss]


def test_experience_brings_no_rank():
    trail = sundown().until(Phase.RIDING)
    events = trail.fight(nixes=99)

    assert any(isinstance(each, ev.Learned) for each in events)
    assert not any(isinstance(each, ev.Promoted) for each in events)


@pytest.mark.parametrize(("players", "each"), [(1, 4), (2, 2)])
def test_four_ride_however_many_play(players, each):
    posses = next_setup(sundown(players=players)).posses

    assert [1 + len(posse.deputies) for posse in posses] == [each] * players


def test_a_fight_has_the_rules_of_its_land_and_level():
    content = changed("land", "borderlands", abilities=("raised_grim",))
    run = sundown(content=content, level=1).until(Phase.RIDING).run
    fight = HOMESTEAD.engagement(run).content.adventure[run.job.adventure]

    assert {"raised_grim", "hard_cases"} <= set(fight.abilities)


def test_a_finale_on_a_small_map_has_the_camps_rules_and_hands_but_not_its_buildings():
    content = library().content
    camp = [content.improvement[name] for name in ("corral", "bunkhouse")]

    (stage,) = battle_setup.with_works(content.adventure["powder_run"], camp).stages

    assert "fresh_horses" in stage.abilities
    assert [(each.familiar, each.zone) for each in stage.company] == [("ranch_hand", stage.camp)]
    assert not stage.set_pieces


@pytest.mark.parametrize("boss", ["land_baron", "long_shadow"])
def test_what_the_camp_has_built_stands_at_the_homestead(boss):
    content = library().content
    finale = battle_setup.with_works(content.adventure[boss], list(content.improvement.values()))
    content = evolve(content, adventure={**content.adventure, boss: finale})

    game = new_game(1, content=content, adventure=boss)
    game.begin()

    board = game.state.board
    assert {"palisade_stakes", "homestead_well", "porch_lamp"} <= {
        board.terrain_id(cell) for cell in cells(board.all)
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.soak
def test_any_run_ends_and_each_of_its_events_can_be_saved_and_told(seed):
    trail = sundown(seed, players=1 + seed % 2)
    trail.until(Phase.OVER, bot=RandomBot(Stream(b"k", str(seed))) if seed > 1 else None)
    codec = records.codec(HOMESTEAD)

    assert trail.run.ending in ("homestead", "overrun", "routed", "marshal_dead")
    for run, event in trail.record.story(trail.game.history.events):
        assert codec.read(codec.write(event), Event) == event
        if isinstance(event, ev.LandEntered | ev.StopReached | ev.WoundsCarried | ev.Healed):
            assert sentence(run, event)


def test_the_draft_counts_as_five_build_choices():
    assert HOMESTEAD.tallies(sundown().game.history.events) == {"choices": 5}


def test_every_hostile_of_a_land_has_its_gain():
    content = changed("land", "borderlands", gain=Gain(health=3, armor=1))
    fought = HOMESTEAD.engagement(sundown(content=content).until(Phase.RIDING).run).content

    tramp = fought.hostile["saddle_tramp"].profile
    assert (tramp.health, tramp.armor) == (8, 1)


@pytest.mark.parametrize(
    ("trail", "played_as"), [("sundown", "small_decoy"), ("short", "sound_decoy")]
)
def test_an_ability_is_played_as_its_stand_in_only_on_that_trail(trail, played_as):
    run = Trail(1, length=trail).until(Phase.RIDING).run

    fought = HOMESTEAD.engagement(run).content
    assert fought.ability["sound_decoy"] == library().content.ability[played_as]


def test_a_change_of_packs_keeps_the_stand_ins():
    change = HOMESTEAD.amend(sundown().run, library().content, {}, {}).amendment

    assert not change.changes.ability


def test_no_deputy_rides_the_sundown_trail_with_an_ability_that_small_fights_leave_idle():
    content = sundown().run.content
    for deputy in (each for name, each in content.deputy.items() if name in disciplines(content)):
        geared = (name for gear in deputy.gear for name in content.gear[gear].abilities)
        for name in (*deputy.abilities, *geared):
            for effect in content.ability[name].effects:
                assert not isinstance(effect, ShiftInitiative), name
                assert getattr(effect, "trait", "") != "unnoticed", name


def disciplines(content):
    return {talent.discipline for talent in content.talent.values()}
