"""What the Reckoning's table held for each Nixed Pioneer, and what its die said."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from attrs import frozen

from engine.frontier.campaign import events as ev
from engine.frontier.campaign import ledger
from engine.frontier.campaign.reports import Fall
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.frontier.definitions.trail import Fate, Lot
from engine.frontier.queries.stats import D12, total
from engine.kernel.events import Event, Roll
from tui.frontier import words
from tui.frontier.campaign import sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_TONES: dict[Lot, str] = {
    "recovers": "good",
    "rests": "warning",
    "injured": "warning",
    "left_for_dead": "bad",
    "dies": "bad",
}
_MEANINGS: dict[Lot, str] = {
    "recovers": "no harm done",
    "rests": "misses the next job",
    "injured": "until treated",
    "left_for_dead": "gone, with a grudge",
    "dies": "gone for good",
}
_EPILOGUES: dict[Lot, str] = {"rests": "mends in time", "injured": "a scar to show"}
_GRAVE = ("left_for_dead", "dies")


@frozen
class Casualty:
    """A fallen Pioneer's roll for their fate. `run` is the campaign just before it."""

    run: Campaign
    roll: Roll
    fall: Fall
    injury: str | None

    @property
    def pioneer(self) -> Pioneer:
        return self.run.pioneers[int(self.roll.by)]

    @property
    def face(self) -> int:
        return self.roll.faces[0]

    @property
    def fate(self) -> Fate:
        return self.fate_on(self.face)

    @property
    def at_the_end(self) -> bool:
        """Whether it was the finale, after which there is no next job."""
        return self.run.chapters[-1].job.finale

    @property
    def tone(self) -> str:
        return _TONES[self.fate.lot]

    def fate_on(self, face: int) -> Fate:
        return self.run.content.fate[ledger.fate_on(self.run, face + total(self.roll.modifiers))]


def casualties(story: Sequence[tuple[Campaign, Event]]) -> Iterator[Casualty]:
    events = [event for _, event in story]
    falls = {e.deeds.pioneer: e.deeds.fall for e in events if isinstance(e, ev.Served)}
    injuries = {e.pioneer: e.injury for e in events if isinstance(e, ev.Injured)}
    for run, event in story:
        if isinstance(event, Roll) and event.purpose == "fate" and (fall := falls[int(event.by)]):
            yield Casualty(run, event, fall, injuries.get(int(event.by)))


def table(casualty: Casualty, landed: bool, width: int) -> list[Line]:
    """Each fate beside the faces that bring it, with the modifiers already counted."""
    rows = []
    for fate, run_of in groupby(range(1, D12 + 1), casualty.fate_on):
        faces = list(run_of)
        chance, tone = Fraction(len(faces), D12), _TONES[fate.lot]
        chosen = landed and casualty.face in faces
        span = text.number_range(faces[0], faces[-1]) if len(faces) > 1 else str(faces[0])
        row = line(
            text.spread(line("►" if chosen else " "), line(span, "  "), 8),
            text.fit(line(Span(fate.name, tone)), 15),
            text.spread(line(f"{len(faces):>2}/{D12} "), line(text.chance(chance), "  "), 12),
            text.fit(line(Span(_meaning(casualty, fate.lot), "dim")), 21),
            text.meter(chance, D12, tone) if width > 70 else (),
        )
        rows.append(text.over("chosen", row) if chosen else row)
    modifiers = sentences.modifiers(casualty.run.content, casualty.roll.modifiers)
    counted = f"Counted in: {modifiers}." if modifiers else "No modifiers."
    return [*rows, *text.wrap(line(Span(f" {counted} Low is lucky.", "dim")), width, 1)]


def _meaning(casualty: Casualty, lot: Lot) -> str:
    pioneer = casualty.pioneer
    if casualty.at_the_end and lot in _EPILOGUES:
        return _EPILOGUES[lot]
    if pioneer.is_marshal and lot in _GRAVE:
        return "the Marshal dies" if pioneer.grave else "a first grave injury"
    if pioneer.is_marshal and lot == "rests":
        return "rides on regardless"
    return _MEANINGS[lot]


def account(casualty: Casualty, landed: bool) -> list[Line]:
    """How a Pioneer fell and, once the die has landed, what became of them."""
    run, fall = casualty.run, casualty.fall
    where = f"Stage {fall.stage}, Round {fall.round}"
    how = Span(f", Nixed by {sentences.undoing(run.content, fall)}", "dim")
    lines = [text.joined([line(sentences.name(run, casualty.pioneer.id), how), Span(where, "dim")])]
    if landed:
        shift = total(casualty.roll.modifiers)
        die = line(words.faces([casualty.face]), f"{shift:+}" if shift else "")
        lines.append(line("  ", die, " ", _outcome(casualty)))
    return lines


def _outcome(casualty: Casualty) -> Line:
    pioneer, fate, content = casualty.pioneer, casualty.fate, casualty.run.content
    verdict = Span(f"{fate.name}. ", f"strong {casualty.tone}")
    injury = line(sentences.injury(content, casualty.injury), ". ") if casualty.injury else ()
    match fate.lot:
        case "recovers" | "rests" if casualty.at_the_end:
            return line(verdict, "Lives to tell it.")
        case "recovers":
            return line(verdict, "Fit for the next job.")
        case "rests" if pioneer.is_marshal:
            return line(verdict, "A Marshal rides anyway.")
        case "rests":
            return line(verdict, "Misses the next job.")
        case "injured" if casualty.injury:
            return line(verdict, injury, Span(content.injury[casualty.injury].text, "dim"))
        case "injured":
            return line(verdict, "There is nothing left to break.")
        case _ if pioneer.is_marshal and pioneer.grave:
            return line(Span("Dead. ", "strong bad"), "That was the second grave injury.")
        case _ if pioneer.is_marshal:
            warning = Span("The Marshal lives, this once. A second grave injury kills.", "bad")
            return line(Span("Grave injury. ", "strong bad"), injury, warning)
        case "left_for_dead" if casualty.at_the_end:
            return line(verdict, "Never seen again.")
        case "left_for_dead":
            return line(verdict, "Gone, kit and all, and may come back as the Outlaw.")
    record = pioneer.record
    tally = f"{text.counted(record.jobs, 'job')}, {text.counted(record.nixes, 'Nix', 'Nixes')}"
    return line(verdict, f"{sentences.calling(content, pioneer)}, {tally}. Buried on the spot.")
