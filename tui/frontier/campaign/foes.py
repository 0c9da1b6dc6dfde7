"""Whom a fight on the map is against: its Groups, and the one Hostile that it is about."""

from collections.abc import Iterator

from engine.frontier import muster
from engine.frontier.campaign import outlaw
from engine.frontier.campaign.state import Campaign, Job
from engine.frontier.definitions.entrances import Entrance
from engine.frontier.definitions.sheets import Hostile
from engine.frontier.definitions.world import Quarry
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def _quarry(run: Campaign, job: Job) -> Quarry | None:
    stages = run.content.adventure[job.adventure].stages
    return next((each for stage in stages for each in stage.quarry), None)


def sheets_of(run: Campaign, job: Job) -> list[Hostile]:
    """Those of a job's Groups, with the Outlaw as they stand."""
    own = {run.trail.feud.sheet: outlaw.sheet(run)} if run.outlaw else {}
    return [own.get(group, run.content.hostile[group]) for group in job.groups]


def leader(run: Campaign, job: Job) -> Hostile | None:
    """The sheet of the Hostile that a fight is about, if it is about one."""
    quarry = _quarry(run, job)
    if quarry and quarry.hostile:
        return run.content.hostile[quarry.hostile]
    return next((sheet for sheet in sheets_of(run, job) if sheet.lone), None)


def name(run: Campaign, job: Job) -> str:
    return (_quarry(run, job) or leader(run, job) or run.content.adventure[job.adventure]).name


def entrance(run: Campaign, job: Job) -> Entrance:
    return run.content.adventure[job.adventure].entrance or Entrance()


def _role(run: Campaign, job: Job) -> str:
    sheet = leader(run, job)
    return f"hostile {sheet.colour}" if sheet else "hostile health"


def figure(run: Campaign, job: Job, ascii_only: bool) -> list[Line]:
    """The leader as it is drawn on the board, if it has a drawing."""
    drawings = (each.drawing for each in (_quarry(run, job), leader(run, job)) if each)
    drawing = next(filter(None, drawings), None)
    rows = drawing.labelled("oo", ascii_only) if drawing else []
    return [line(Span(row, _role(run, job))) for row in rows]


def portrait(run: Campaign, job: Job) -> list[Line]:
    """The leader drawn large, in rows of one width, if it has been."""
    rows = entrance(run, job).portrait
    width = max(map(len, rows), default=0)
    return [line(Span(row.ljust(width), _role(run, job))) for row in rows]


def groups(run: Campaign, job: Job) -> Iterator[Line]:
    """Each Group, with how many of it start the fight, and an Outlaw who may join them."""
    adventure, players = run.content.adventure[job.adventure], len(run.seats)
    sheets = sheets_of(run, job)
    if quarry := _quarry(run, job):
        yield line(Span(quarry.name, _role(run, job)))
    for sheet in sheets:
        if sheet.lone and sheet.name != (quarry and quarry.name):
            yield line(Span(sheet.name, f"hostile {sheet.colour}"))
    if (chance := outlaw.chance_to_join(run, job)) and run.trail.feud.sheet not in job.groups:
        sheet = outlaw.sheet(run)
        doubt = line(" (", text.chance(chance), " to invade)") if chance < 1 else ()
        yield line(Span(sheet.name, f"hostile {sheet.colour}"), text.under("dim", doubt))
    for place, sheet in enumerate(each for each in sheets if not each.lone):
        every = sheet.per_player * players
        most = muster.starters(adventure, adventure.stages[0], place, players)
        count = every if most is None else min(most, every)
        number = Span(f" ×{count}", "dim", f", {count}") if count else Span(" later", "dim")
        yield line(Span(sheet.name, f"hostile {sheet.colour}"), number)
