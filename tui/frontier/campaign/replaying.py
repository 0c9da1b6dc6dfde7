"""How a campaign's events fall into steps, and how it is drawn at each."""

from collections.abc import Iterator, Mapping

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.kernel.events import Answered, Event
from tui.frontier.campaign.land_map import LandMap
from tui.frontier.campaign.pioneer_card import hearts
from tui.frontier.campaign.sentences import calling, name_of
from tui.frontier.campaign.stop_signs import SIGNS
from tui.frontier.campaign.trail_map import trail_map
from tui.presenting.game import Cue, Grain
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

_COLUMN = 39

CUES: Mapping[type[Event], Cue] = {
    ev.RodeOut: Cue(name="Battle"),
    ev.JobEnded: Cue(Grain.ACTIVATION, name="Reckoning"),
    ev.TownReached: Cue(Grain.ACTIVATION, name="Town"),
    ev.Encountered: Cue(Grain.ACTIVATION, name="Trail event"),
    ev.Left: Cue(name="Loss"),
    ev.Injured: Cue(name="Injury"),
    ev.Joined: Cue(name="Recruit"),
    ev.MarshalDrafted: Cue(Grain.ACTIVATION, name="Draft"),
    ev.Nicknamed: Cue(name="Nickname"),
    ev.Promoted: Cue(name="Promotion"),
    ev.Built: Cue(name="Building"),
    **dict.fromkeys((ev.TurnedOutlaw, ev.OutlawGrew, ev.OutlawNixed), Cue(name="Outlaw")),
    **dict.fromkeys((ev.PassedOver, ev.OutlawBeaten, ev.OutlawSighted), Cue(name="Outlaw")),
    ev.JobsPosted: Cue(Grain.ROUND),
    ev.LandEntered: Cue(Grain.ROUND, name="Land"),
    ev.StopReached: Cue(Grain.ROUND),
    ev.BattleFought: Cue(Grain.ACTIVATION),
    ev.RunEnded: Cue(Grain.ACTIVATION),
    Answered: Cue(Grain.ACTION),
    **dict.fromkeys((ev.PhaseBegun, ev.SpoilSettled), Cue(quiet=True)),
}


def landmark(before: Campaign, event: Event) -> Span | None:
    if isinstance(event, ev.JobsPosted):
        return Span(str((len(before.chapters) + 1) % 10), "title")
    if isinstance(event, ev.StopReached) and before.road:
        sign = SIGNS[before.road.ahead[event.place].kind]
        return Span(sign.symbol, sign.role)
    return Span("X", "bad") if isinstance(event, ev.Left) else None


def involved(event: Event) -> list[str]:
    return [str(event.holder if isinstance(event, ev.ItemIssued) else ev.pioneer_of(event) or "")]


def tableau(run: Campaign, width: int, styles: Styles) -> Iterator[Line]:
    if run.road:
        yield from LandMap(run, width, styles.ascii_only).draw()
    else:
        yield from trail_map(run, width, styles.ascii_only)
    columns = width // _COLUMN
    for seat, purse in enumerate(run.purses):
        standing = f"FRAK {run.frak[seat]}" if run.road else f"Rep {purse.rep}"
        yield text.rule(f"{purse.name} · {standing} · {purse.coin} Coin", width)
        cells = [text.fit(_pioneer(run, each), width // columns) for each in run.posse(seat)]
        yield from (line(*cells[at : at + columns]) for at in range(0, len(cells), columns))
    if run.camp:
        built = (run.content.improvement[name].name for name in run.camp)
        yield line(Span(" Camp: ", "dim"), text.joined(built, ", "))


def _pioneer(run: Campaign, pioneer: Pioneer) -> Line:
    state = "laid up" if pioneer.resting else "hurt" if pioneer.injuries else ""
    health = hearts(run, pioneer) if run.road else ""
    about = text.joined(
        [health, Span(calling(run.content, pioneer), "dim"), Span(state, "warning")], " "
    )
    return line(" ", text.fit(line(name_of(pioneer)), 14), " ", about)
