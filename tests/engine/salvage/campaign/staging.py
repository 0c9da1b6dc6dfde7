"""A salvage campaign, just back from a game.

The first crew is a Veteran captain and a Veteran mate, with powers that are no use between games,
a Trooper and a Recruit. It has 500cr.
"""

from attrs import evolve

from engine.kernel.campaign import CampaignOptions
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import Haul, Lot, Wear
from engine.salvage.definitions.crews import Hand, Officer
from engine.salvage.rulebook import RULEBOOK
from engine.skirmish.campaign.events import GameFought, GamePosted
from engine.skirmish.campaign.state import Tally
from tests.support.quick_campaigns import Staged
from tests.support.skirmishes import library

CAMPAIGN = RULEBOOK.campaign()
CAPTAIN, MATE, TROOPER, RECRUIT = range(4)


def gear(name, used=0):
    return Lot("gear", gear=name, used=used)


def hand(soldier, **more):
    return Hand(name=soldier.title(), soldier=soldier, **more)


def officer(**more):
    usual = {"powers": ("fortune", "command"), "gear": ("carbine", "light_armour")}
    return Officer(name="Vet", background="veteran", **usual | more)


def back(run, haul, scenario="standard"):
    fought = GameFought(Tally((), (0, 0), 6))
    return CAMPAIGN.fold(run, [GamePosted(scenario), fought, ev.Returned(0, haul)])


def staged(
    stage,
    captain=(),
    mate=(),
    soldiers=("trooper", "recruit"),
    down=(),
    haul=(),
    scenario="standard",
    **side,
):
    content = library("salvage").content
    run = CAMPAIGN.start(content, CAMPAIGN.arrange(content, CampaignOptions(1)))
    crew = evolve(
        run.sides[0].force,
        captain=officer(**dict(captain)),
        first_mate=officer(**dict(mate)),
        soldiers=tuple(hand(each) if isinstance(each, str) else each for each in soldiers),
    )
    wears = tuple(Wear(n in down, worn=each.worn) for n, each in enumerate(crew.members))
    run = back(run.changed(0, force=crew), Haul(**{"members": wears} | dict(haul)), scenario)
    return Staged(CAMPAIGN, run.changed(0, **{"credits": 500} | side), stage)


def with_games_left(scene, count):
    run = scene.game.state
    circuit = evolve(run.circuit, games=len(run.chapters) + count)
    content = evolve(run.content, campaign={run.setup.length: circuit})
    return Staged(CAMPAIGN, evolve(run, content=content), run.stage)


def then(scene, stage):
    return Staged(CAMPAIGN, scene.game.state, stage)


def figures(scene):
    """The first crew, as the next battle has it."""
    _, _, content, setup = CAMPAIGN.engagement(scene.game.state)
    return CAMPAIGN.battles.start(content, setup).force(0)


def next_time(scene, stage, **changes):
    """After another game, in which nothing happened but for these `Wear`s, by `at_PLACE`."""
    members = enumerate(scene.side.members)
    wears = tuple(changes.get(f"at_{n}", Wear(worn=each.worn)) for n, each in members)
    return Staged(CAMPAIGN, back(scene.game.state, Haul(members=wears)), stage)
