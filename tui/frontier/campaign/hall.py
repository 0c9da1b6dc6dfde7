"""The hall of fame: finished runs, the daily rides, and what they have unlocked."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.frontier.campaign import new_campaign
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.trail import Trail
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import Fame
from saves.player.hall import HallEntry
from tui.campaign.hall import NO_ENTRIES, HallPage
from tui.frontier.campaign import sentences
from tui.toolkit import text
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line

_ENDINGS = {
    "homestead": "Homestead",
    "overrun": "overrun",
    "routed": "routed",
    "disgraced": "disgraced",
    "marshal_dead": "killed",
}


class Hall(HallPage):
    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell, RULEBOOK.id, partial(_describe, content))


def _describe(content: Content, entries: Sequence[HallEntry]) -> Iterator[Line]:
    yield from _table("Runs, the best first", sorted(entries, key=_standing, reverse=True), content)
    if dailies := sorted((e for e in entries if e.fame.ranked), key=lambda e: e.fame.daily):
        yield from _table("Ranked daily rides", dailies[::-1], content)
    yield from _unlocks(content, entries)


def _standing(entry: HallEntry) -> tuple[object, ...]:
    fame = entry.fame
    return fame.won, fame.level, not fame.forgiving, fame.score


def _table(title: str, entries: Sequence[HallEntry], content: Content) -> Iterator[Line]:
    def row(place: object, name: text.Part, end: text.Part, *figures: object) -> Line:
        numbers = "".join(f"{each:>7}" for each in figures)
        return line(f"{place:>3} ", text.fit(line(name), 26), " ", text.fit(line(end), 10), numbers)

    yield line(Span(title, "title"))
    if not entries:
        yield line(f"  {NO_ENTRIES}")
    else:
        yield text.column_headings(row("", "", "", "Rep", "Jobs", "Rounds", "Nixes", "Lost"))
    for place, entry in enumerate(entries, start=1):
        fame, trail = entry.fame, content.trail.get(entry.fame.length)
        end = Span(_ENDINGS.get(fame.ending, fame.ending), "good" if fame.won else "bad")
        figures = (
            fame.figures.get(name, 0) for name in ("rep", "jobs", "rounds", "nixes", "fallen")
        )
        yield row(place, Span(fame.name, "strong"), end, *figures)
        notes: list[text.Part] = [
            "" if fame.daily else entry.date,
            f"daily of {fame.daily}" if fame.daily else trail.name if trail else fame.length,
            _progress(fame, trail, content),
            "unranked" if fame.daily and not fame.ranked else "",
            f"level {fame.level}" if fame.level else "",
            "forgiving" if fame.forgiving else "",
            "" if fame.daily else f"seed {fame.seed}",
        ]
        yield line("    ", text.under("dim", text.joined(notes)))
    yield ()


def _progress(fame: Fame, trail: Trail | None, content: Content) -> Line:
    """How far a ride through the lands got, and with what."""
    if "land" not in fame.figures:
        return ()
    reached = trail.lands[fame.figures["land"] :][:1] if trail and not fame.won else ()
    keepsakes = text.counted(fame.figures.get("keepsakes", 0), "Keepsake")
    return text.joined([*(content.land[name].name for name in reached), keepsakes])


def _unlocks(content: Content, entries: Sequence[HallEntry]) -> Iterator[Line]:
    earlier = [entry.fame for entry in entries]
    earned = new_campaign.unlocks(content, earlier)
    yield line(Span(f"Unlocks, {len(earned)} of {len(content.unlock)}", "title"))
    for name, unlock in content.unlock.items():
        opens = sentences.opened_by(content, unlock)
        mark = Span("[x] ", "good") if name in earned else Span("[ ] ", "dim")
        about = line(Span(unlock.name, "strong"), ": ", unlock.text)
        yield line("  ", mark, about, Span(f" Opens {', '.join(opens)}.", "dim"))
    highest = new_campaign.highest_level(content, earlier)
    yield line(f"  Harder levels open: {highest} of {len(content.level)}.")
