"""The ranked daily rides of everyone on a server, day by day."""

from collections.abc import Iterator, Sequence

from saves.player.hall import HallEntry
from saves.server.players import PlayerId
from tui.campaign.controller import today
from tui.server.remote_shell import RemoteShell
from tui.toolkit import text
from tui.toolkit.reader import Reader
from tui.toolkit.text import Line, Span, line

_MOST_DAYS = 30


def show_leaderboard(shell: RemoteShell, rules: str) -> None:
    """Today comes first, and then the latest days that anyone rode."""
    days = {today(): [], **shell.server_state.leaderboard(rules)}
    latest = sorted(days, reverse=True)[:_MOST_DAYS]
    lines = [row for day in latest for row in _table(shell, day, days[day])]
    shell.open(Reader(shell, "Leaderboard", lines))


def _table(
    shell: RemoteShell, day: str, rides: Sequence[tuple[PlayerId, HallEntry]]
) -> Iterator[Line]:
    def row(place: object, name: str, result: str, *figures: object) -> Line:
        numbers = "".join(f"{each:>8}" for each in figures)
        return line(f"{place:>3} ", text.fit(line(name), 42), f"{result:6}", numbers)

    yield line(Span(f"The daily ride of {day}", "title"))
    if rides:
        yield text.under("dim", row("", "", "", "Rep", "Rounds"))
    else:
        yield line("Nobody has finished a ranked attempt yet.")
    for place, (player, hall_entry) in enumerate(rides, start=1):
        fame = hall_entry.fame
        figures = (fame.figures.get(name, 0) for name in ("rep", "rounds"))
        entry = row(
            place, shell.server_state.name_of(player), "won" if fame.won else "lost", *figures
        )
        yield text.under("strong", entry) if player == shell.player else entry
    yield ()
