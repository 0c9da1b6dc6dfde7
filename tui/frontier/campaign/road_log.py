"""The campaign log's lines for a trail with lands."""

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Campaign, StopKind
from engine.kernel.events import Event
from tui.frontier.campaign import sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_STOPS: dict[StopKind, str] = {
    "fight": "a fight",
    "wanted": "a Wanted poster",
    "town": "a town",
    "campfire": "a campfire",
    "cache": "a cache",
    "event": "who knows what",
    "boss": "the boss",
}
_HEALED = {
    "frak": "for a FRAK",
    "rest": "by the fire",
    "trail": "on the way",
    "doctor": "at the doctor's",
    "regrouping": "as the Posse regroups",
}


def told(run: Campaign, event: Event) -> Line | None:
    match event:
        case ev.LandEntered():
            land = run.content.land[event.road.land]
            fresh = " Wounds and FRAK are made good." if run.road else ""
            return line(Span(f"{land.name}. ", "title"), land.text, fresh)
        case ev.StopReached() if run.road:
            stop = run.road.ahead[event.place]
            name = f": {run.content.adventure[stop.job.adventure].name}" if stop.job else ""
            return line(Span(f"The road leads to {_STOPS[stop.kind]}{name}.", "title"))
        case ev.FightOffered():
            name = run.content.adventure[event.job.adventure].name
            return line(Span(name, "strong"), " lies just ahead.")
        case ev.WoundsCarried():
            wounds = text.counted(event.wounds, "Wound")
            return line(sentences.name(run, event.pioneer), f" rides on with {wounds}.")
        case ev.FrakCarried():
            return line("FRAK left: ", " and ".join(map(str, event.frak)), ".")
        case ev.Healed():
            how = _HEALED[event.by]
            wounds = text.counted(event.wounds, "Wound")
            return line(sentences.name(run, event.pioneer), f" heals {wounds} {how}.")
    return None
