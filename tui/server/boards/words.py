"""A finished run in words: as the parts of a row, and in full."""

from collections.abc import Iterable, Iterator

from engine.rulebooks import COVERS, DEFAULT
from saves.server.runs.run import Run
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

AIDED = Span("*", "dim", " with help")
_KINDS = {"keepsake": "Keepsakes", "talent": "Talents", "improvement": "Camp"}


def named(run: Run, entry: str) -> str:
    """What an id of the run's content is called. A hall of fame kept no names."""
    return run.names.get(entry) or entry.replace("_", " ").title()


def trail(run: Run) -> str:
    cover = COVERS.get(run.rulebook) if run.rulebook != DEFAULT else None
    return f"{cover.name}: {named(run, run.trail)}" if cover else named(run, run.trail)


def ride(run: Run) -> str:
    return f"Daily of {run.daily}" if run.daily else trail(run)


def result(run: Run, won: bool) -> Span:
    return Span("won", "good") if won else Span("drawn" if run.ending == "drawn" else "lost", "bad")


def score(run: Run) -> str:
    """The figures that its rulebook ranks it by."""
    figures = run.figures
    if "rep" in figures:
        return f"{figures['rep']} Rep, {text.counted(run.rounds or 0, 'Round')}"
    return f"{text.counted(figures.get('wins', 0), 'win')}, {figures.get('scored', 0)} scored"


def place(run: Run) -> str:
    """Where it ended, if that is known."""
    return ", ".join(named(run, each) for each in (run.last_fight, run.land) if each)


def outline(run: Run) -> list[Line]:
    """Two lines, for the foot of a list."""
    marshals = " and ".join(named(run, each) for each in run.marshals or ())
    level = f"level {run.level}" if run.level else ""
    return [
        text.joined([text.name(run.name, "strong"), text.name(marshals), level, run.ended[:10]]),
        text.joined([score(run), text.name(place(run))]),
    ]


def in_full(run: Run, players: str) -> Iterator[Line]:
    yield text.joined([text.name(players, "strong"), result(run, run.won), score(run)])
    yield text.joined(
        [
            text.name(trail(run)),
            f"{'ranked' if run.ranked else 'unranked'} daily of {run.daily}" if run.daily else "",
            f"level {run.level}" if run.level else "",
            "" if run.daily else f"seed {run.seed}",
            f"ended {run.ended[:10]}",
        ]
    )
    yield from _listed("Led by", [run.name, *(named(run, each) for each in run.marshals or ())])
    yield from _listed("Last fight", [place(run)])
    helps = {
        "the bot": run.bot,
        "undo": run.undo,
        "a copy of another game": run.branch,
        "forgiving rules": run.forgiving,
    }
    used = [name for name, was_used in helps.items() if was_used]
    yield from _listed("Played with", [*used, *(run.mods or ())])


def build(run: Run) -> Iterator[Line]:
    for kind, entries in (run.build or {}).items():
        yield from _listed(_KINDS.get(kind, kind), (named(run, each) for each in entries))
        yield ()


def _listed(heading: str, names: Iterable[str]) -> Iterator[Line]:
    if words := ", ".join(dict.fromkeys(filter(None, names))):
        yield line(Span(f"{heading}: ", "dim"), text.name(words))
