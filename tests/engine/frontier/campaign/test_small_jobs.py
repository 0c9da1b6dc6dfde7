from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.state import Phase
from engine.frontier.state import Earned, Outcome
from tests.support.trail import Trail, library


def test_a_job_for_four_leaves_the_rest_in_camp():
    content = library().content
    jobs = {name: evolve(each, riders=4) for name, each in content.adventure.items()}
    trail = Trail(content=evolve(content, adventure=jobs)).until(Phase.RIDING)

    riding = [each.id for each in trail.run.posse(0) if each.rides]

    assert len(riding) == 4
    assert list(battle_setup.riders(trail.run).values()) == riding


def test_a_bonus_is_paid_even_for_a_failed_job():
    trail = Trail().until(Phase.RIDING)
    result = Result(
        outcome=Outcome(False, "out_of_time"),
        stage=1,
        rounds=4,
        deeds=tuple(map(Deeds, trail.riders())),
        bonuses=(Earned(1, 0, "Save the kegs", coin=15),),
    )

    assert ev.CoinChanged(0, 15, "bonus") in trail.answer(an.Report(result))
