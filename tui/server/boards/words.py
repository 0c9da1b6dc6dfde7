"""A finished game in words: as the parts of a row, and in full."""

from collections.abc import Iterable, Iterator

from engine.rulebooks import COVERS, DEFAULT
from saves.server.runs.run import Finished, Run, SingleBattle
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

AIDED = Span("*", "dim", " with help")
_KINDS = {"keepsake": "Keepsakes", "talent": "Talents", "improvement": "Camp"}


def named(game: Finished, entry: str) -> str:
    """What an id of the game's content is called. A hall of fame kept no names."""
    return game.names.get(entry) or entry.replace("_", " ").title()


def trail(run: Run) -> str:
    cover = COVERS.get(run.rulebook) if run.rulebook != DEFAULT else None
    return f"{cover.name}: {named(run, run.trail)}" if cover else named(run, run.trail)


def ride(game: Finished) -> str:
    if not isinstance(game, Run):
        cover = COVERS.get(game.rulebook)
        return f"{cover.name} battle" if cover else "Battle"
    return f"Daily of {game.daily}" if game.daily else trail(game)


def result(game: Finished, won: bool) -> Span:
    if won:
        return Span("won", "good")
    return Span("drawn" if game.ending == "drawn" else "lost", "bad")


def score(game: Finished) -> str:
    """The figures that its rulebook ranks a run by. A battle has none, and gives its name."""
    if isinstance(game, SingleBattle):
        return named(game, game.fight)
    assert isinstance(game, Run)
    figures = game.figures
    if "rep" in figures:
        return f"{figures['rep']} Rep, {text.counted(game.rounds or 0, 'Round')}"
    return f"{text.counted(figures.get('wins', 0), 'win')}, {figures.get('scored', 0)} scored"


def place(run: Run) -> str:
    """Where it ended, if that is known."""
    return ", ".join(named(run, each) for each in (run.last_fight, run.land) if each)


def outline(game: Finished) -> list[Line]:
    """Up to two lines, for the foot of a list."""
    if not isinstance(game, Run):
        return [text.joined([text.name(score(game), "strong"), game.ended[:10]])]
    names = (named(game, each) for each in game.marshals or ())
    marshals = " and ".join(each for each in names if each != game.name)
    level = f"level {game.level}" if game.level else ""
    return [
        text.joined([text.name(game.name, "strong"), text.name(marshals), level, game.ended[:10]]),
        text.joined([score(game), text.name(place(game))]),
    ]


def in_full(game: Finished, players: str) -> Iterator[Line]:
    yield text.joined([text.name(players, "strong"), result(game, game.won), score(game)])
    if isinstance(game, Run):
        yield from _run_in_full(game)
    else:
        yield text.joined([text.name(ride(game)), f"seed {game.seed}", f"ended {game.ended[:10]}"])
    helps = {
        "the bot": game.bot,
        "undo": game.undo,
        "a copy of another game": game.branch,
        "forgiving rules": isinstance(game, Run) and game.forgiving,
    }
    used = [name for name, was_used in helps.items() if was_used]
    yield from _listed("Played with", [*used, *(game.mods or ())])


def _run_in_full(run: Run) -> Iterator[Line]:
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


def build(run: Run) -> Iterator[Line]:
    for kind, entries in (run.build or {}).items():
        yield from _listed(_KINDS.get(kind, kind), (named(run, each) for each in entries))
        yield ()


def _listed(heading: str, names: Iterable[str]) -> Iterator[Line]:
    if words := ", ".join(dict.fromkeys(filter(None, names))):
        yield line(Span(f"{heading}: ", "dim"), text.name(words))
