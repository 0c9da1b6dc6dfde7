from functools import cache

import pytest
from attrs import evolve

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.amending import Amendment
from engine.frontier.campaign.state import Encounter, Phase, Sequel
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import CounterEntry
from engine.frontier.definitions.sheets import Gain
from engine.kernel.events import Answered, Modifier, Roll
from tests.support.builds import ridden
from tests.support.trail import Trail
from tui.frontier.campaign.log import CampaignLog, sentence
from tui.toolkit import text


@cache
def story():
    """Some whole runs, and the events that they are too tame to come by."""
    trails = [
        Trail(seed, players=2, forgiving=seed % 2 == 0).until(Phase.OVER) for seed in range(6)
    ]
    trails.append(ridden())
    played = [each for t in trails for each in t.record.story(t.game.history.events)]
    run = Trail(players=2).run
    content = evolve(run.content, counter={"clues": CounterEntry(on="run")})
    run = evolve(run, content=content, encounter=Encounter("the_parcel", 0, 2))
    job = trails[0].run.chapters[0].job
    hunted = next(before for before, _ in played if before.outlaw)
    played.append((hunted, ev.OutlawSighted(2, 0, job)))
    rare = [
        ev.FightOffered(0, job),
        ev.QuirkChanged(2, next(iter(content.quirk))),
        ev.PartedWays(),
        ev.PacksChanged(Amendment(Content())),
        ev.Renamed(2, "Sawbones"),
        ev.ItemWorn(1, 0),
        ev.ItemGone(1, "lost"),
        ev.Trained(2, Gain(aim=1)),
        ev.PerkDropped(1, next(iter(run.content.perk))),
        ev.TookTheBadge(2, ()),
        ev.Counted("clues", 1),
        ev.SequelPromised(Sequel("the_rope_bridge", 1, 2)),
        ev.JobOffered("rob_the_vault"),
        ev.Healed(2, 1, "frak"),
        ev.WoundsCarried(2, 1),
        ev.FrakCarried((3, 6)),
        ev.Nicknamed(2, next(iter(content.nickname))),
    ]
    keepsake = next(iter(content.keepsake))
    return played + [(run, event) for event in (*rare, ev.KeepsakeLost(0, keepsake))]


@pytest.mark.soak
def test_no_kind_of_event_is_forgotten():
    told = {type(event) for before, event in story() if sentence(before, event)}

    assert told == {Roll, *ev.CampaignEvent.variants.values()}


@pytest.mark.soak
def test_there_is_a_line_for_everything_but_answers_and_changes_of_phase():
    for before, event in story():
        log = CampaignLog()
        log.tell(before, event)
        assert log.lines or isinstance(event, Answered | ev.PhaseBegun)
        assert all("{" not in text.plain(each) for each in log.lines)


@pytest.mark.parametrize(
    ("roll", "told"),
    [
        (
            Roll(
                12, "fate", (9,), "3", modifiers=(Modifier("defeat", 1), Modifier("palisade", -1))
            ),
            "Wren rolls for the Reckoning: d12 [9], failed job +1, Palisade -1, makes 9.",
        ),
        (
            Roll(12, "aim", (7,), "3", 7, (Modifier("difficulty", -1),)),
            "Wren checks Aim: d12 [7] at 7 or less (difficulty -1): passes.",
        ),
        (Roll(12, "gamble", (7,), "", 6), "A gamble: d12 [7] at 6 or less: fails."),
        (Roll(12, "invasion", (2,), "", 5), "Does the Outlaw come? d12 [2] at 5 or less: yes."),
        (Roll(30, "injury", (4,), "3"), "Draw for injury, Wren: d30 [4]."),
    ],
)
def test_a_roll_is_told_with_its_dice_target_and_modifiers(roll, told):
    assert text.plain(sentence(Trail().run, roll)) == told
