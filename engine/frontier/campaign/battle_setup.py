"""Making a battle of a job. The camp, omens and the Outlaw are written into its own content."""

from attrs import evolve

from engine.board.features import WHOLE
from engine.frontier import muster
from engine.frontier.campaign import outlaw, roster
from engine.frontier.campaign.state import Campaign, Job, PioneerId
from engine.frontier.definitions.sheets import Gain, Marshal, Posse, Recruit
from engine.frontier.definitions.trail import Improvement, Works
from engine.frontier.definitions.world import Accolades, Adventure, Stage
from engine.frontier.state import FigureId, Setup
from engine.kernel.campaign import Engagement
from engine.kernel.decisions import Seat
from engine.kernel.walking import reached


def engagement(run: Campaign, job: Job, invaded: bool = False) -> Engagement:
    content, groups = run.content, job.groups
    content = evolve(content, adventure={**content.adventure, job.adventure: _adventure(run, job)})
    if invaded:
        content = outlaw.written_into(content, run, job)
        groups = tuple(dict.fromkeys((*groups, run.trail.feud.sheet)))
    if run.land and run.land.gain != Gain():
        gain, sheets = run.land.gain, content.hostile.items()
        hardened = {name: evolve(each, profile=each.profile.plus(gain)) for name, each in sheets}
        content = evolve(content, hostile=hardened)
    setup = Setup(
        seed=job.seed,
        adventure=job.adventure,
        setting=job.setting,
        complication=job.complication,
        posses=tuple(_posse(run, seat) for seat in run.seats),
        groups=groups,
        rep=run.rep,
        extra_rounds=job.extra_rounds,
        frak=run.frak,
    )
    if run.counters:
        # A battle's file keeps only the content that the battle can reach.
        used = reached(content, setup)
        counters = {k: v for k, v in run.counters.items() if ("counter", k) in used}
        setup = evolve(setup, counters=counters)
    return Engagement(run.battles, job.seed, content, setup)


def riders(run: Campaign) -> dict[FigureId, PioneerId]:
    """The Pioneer that each figure of the battle stands for."""
    seated = ((seat, enumerate(run.riders(seat))) for seat in run.seats)
    return {muster.pioneer_id(seat, n): each.id for seat, posse in seated for n, each in posse}


def _posse(run: Campaign, seat: Seat) -> Posse:
    marshal, *deputies = (roster.enlisted(run, each) for each in run.riders(seat))
    assert isinstance(marshal, Marshal)
    recruits = tuple(each for each in deputies if isinstance(each, Recruit))
    purse = run.purses[seat]
    return Posse(name=purse.name, marshal=marshal, deputies=recruits, keepsakes=purse.keepsakes)


def _adventure(run: Campaign, job: Job) -> Adventure:
    adventure = run.content.adventure[job.adventure]
    camp = [run.content.improvement[name] for name in run.camp]
    rules = (*adventure.abilities, *(name for each in camp for name in each.abilities), *run.omens)
    rules += run.trail.finale_rules if job.finale else ()
    if run.land:
        rules += run.land.abilities + (run.level.land_rules if run.level else ())
    adventure = evolve(
        adventure,
        abilities=tuple(dict.fromkeys(rules)),
        accolades=Accolades(coin=job.coin, rep=job.rep),
    )
    return with_works(adventure, camp) if job.finale else adventure


def with_works(finale: Adventure, camp: list[Improvement]) -> Adventure:
    def built_up(number: int, stage: Stage) -> Stage:
        every = [works for each in camp for works in each.works]
        if stage.bounds.area != WHOLE:
            return _with_help(stage, every)
        for works in (works for works in every if works.stage == number):
            stage = evolve(
                stage,
                set_pieces=stage.set_pieces + works.set_pieces,
                company=stage.company + works.company,
                abilities=stage.abilities + works.abilities,
            )
        return stage

    return evolve(finale, stages=tuple(built_up(*each) for each in enumerate(finale.stages, 1)))


def _with_help(stage: Stage, every: list[Works]) -> Stage:
    """A small map has no plots to build on, so it gets only rules and allies."""
    allies = {each.familiar: evolve(each, zone=stage.camp) for w in every for each in w.company}
    rules = (*stage.abilities, *(name for works in every for name in works.abilities))
    return evolve(
        stage, company=(*stage.company, *allies.values()), abilities=tuple(dict.fromkeys(rules))
    )
