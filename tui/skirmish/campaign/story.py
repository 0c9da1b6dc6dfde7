"""A campaign in words: what has just happened, the standings, and the chronicle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from engine.kernel.decisions import Seat
from engine.kernel.events import Answered, Conceded, Event, Roll
from engine.skirmish.campaign import events as ev
from engine.skirmish.campaign.state import OVER, AnyCampaign, Tally
from tui.presenting.log import Log
from tui.skirmish import words
from tui.skirmish.campaign.campaign_text import CampaignText, distinct
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

Run = AnyCampaign
Story = Iterable[tuple[Run, Event]]


def side_name(run: Run, seat: Seat) -> str:
    return distinct([each.force.name for each in run.sides])[seat]


def side(run: Run, seat: Seat) -> Span:
    return Span(side_name(run, seat), words.side_role(seat))


def next_game(run: Run) -> int:
    return len(run.chapters) + bool(run.games_left)


def game_ahead(run: Run) -> str:
    """As in "game 2 of 5"."""
    return f"game {next_game(run)} of {run.circuit.games}"


def verdict(run: Run) -> Line:
    if not (leaders := run.leaders()):
        return line("It ends all square. Nobody is pleased.")
    if run.conceded is not None:
        return _concession(run, run.conceded)
    return line("The campaign goes to ", text.joined((side(run, n) for n in leaders), " and "), ".")


def _concession(run: Run, seat: Seat) -> Line:
    return line(side(run, seat), " concedes. The campaign goes to ", side(run, 1 - seat), ".")


def outcome(view: CampaignText[Any], run: Run, tally: Tally) -> Line:
    winners = text.joined((side(run, seat) for seat in tally.winners), " and ")
    # The winners' come first, though in some rulebooks a side can win with the lower score.
    seats = sorted(run.seats, key=lambda seat: (seat not in tally.winners, -tally.scored[seat]))
    score = f", with {view.score_name} at {' to '.join(str(tally.scored[n]) for n in seats)}."
    return line(line("Won by ", winners) if winners else "A draw", score)


def standings(view: CampaignText[Any], run: Run) -> Iterator[Line]:
    ranked = sorted(run.seats, key=run.standing, reverse=True)
    for seat in ranked:
        place = 1 + sum(run.standing(each) > run.standing(seat) for each in ranked)
        record = [text.counted(run.wins(seat), "win"), f"{run.scored(seat)} {view.score_name}"]
        yield text.joined([line(f"{place}. ", side(run, seat)), *record])


def results(view: CampaignText[Any], run: Run) -> Iterator[Line]:
    for number, chapter in enumerate(run.chapters, start=1):
        name = Span(f"Game {number}, {run.content.scenario[chapter.scenario].name}. ", "strong")
        yield line(name, outcome(view, run, chapter.tally))


class CampaignLog(Log[Run]):
    """A campaign's log. Dice wait on a line of their own, until it is known what came of them.

    What a side does is left out unless it is notable, or the side is told of `in_full`.
    """

    def __init__(
        self, view: CampaignText[Any], in_full: Callable[[Seat], bool] = lambda _: True
    ) -> None:
        super().__init__()
        self._view = view
        self._in_full = in_full
        self._dice: list[str] = []
        self._settled = 0
        self._seat: Seat | None = None

    def tell(self, before: Run, event: Event) -> None:
        named = event.seat if isinstance(event, ev.CampaignEvent) else None
        seat = before.turn if named is None else named
        if isinstance(event, Roll):
            if self._in_full(seat):
                self._dice.append(self._rolled(before, event))
                waiting = f"{event.by}: " * bool(event.by) + "; ".join(self._dice)
                self.lines[self._settled :] = [line("  ", Span(waiting, "dim"))]
        elif shared := self._shared(before, event):
            self._settle(shared)
            self._seat = None
        elif not isinstance(event, Answered) and (told := self._view.told(before, event)):
            if not (self._in_full(seat) or type(event) in self._view.notable):
                return
            heading = [line(side(before, seat))] if seat != self._seat else []
            dice = Span(f" ({'; '.join(self._dice)})" if self._dice else "", "dim")
            self._settle([*heading, line("  ", told, dice)])
            self._seat = seat

    def _settle(self, lines: Sequence[Line]) -> None:
        """Put finished lines in place of the dice that were waiting."""
        self.lines[self._settled :] = lines
        self._settled, self._dice = len(self.lines), []

    def _rolled(self, run: Run, roll: Roll) -> str:
        dice = f"{words.dice(len(roll.faces), roll.sides)} {text.plain(words.faces(roll))}"
        parts = [f"{self._view.rule(run, each.rule)} {each.by:+}" for each in roll.modifiers]
        needs = [f"needs {roll.target_number}"] if roll.target_number is not None else []
        return ", ".join([f"{self._view.rule(run, roll.purpose)} {dice}", *parts, *needs])

    def _shared(self, run: Run, event: Event) -> list[Line]:
        match event:
            case ev.GamePosted(scenario):
                title = f"Game {next_game(run)}: {run.content.scenario[scenario].name}"
                return [*([()] if self._settled else []), line(Span(title, "title"))]
            case ev.GameFought(tally):
                return [outcome(self._view, run, tally)]
            case ev.StageBegun(stage) if stage == OVER:
                return [(), verdict(run)]
            case Conceded(seat):
                return [(), _concession(run, seat)]
            case ev.Amended():
                return [line(Span("The packs have changed.", "dim"))]
        return []


def news(view: CampaignText[Any], run: Run, story: Story) -> list[Line]:
    """The rivals' small change is left out."""
    return CampaignLog(view, lambda seat: seat < run.setup.people).read(story)


def chronicle(view: CampaignText[Any], story: Story, end: Run) -> list[Line]:
    sides = text.joined((line(each.name) for each in end.setup.forces), " against ")
    return [
        line(Span(end.circuit.name, "title")),
        line(sides, f". Seed {end.setup.seed}."),
        (),
        *CampaignLog(view, lambda _: False).read(story),
        (),
        *standings(view, end),
    ]
