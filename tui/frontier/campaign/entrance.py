"""A boss's entrance: who bars the road, what it says, and the question that it puts."""

from collections.abc import Iterator, Sequence

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Job, Waypoint
from tui.frontier.campaign import foes, land_map, stop_cards
from tui.frontier.campaign.road import RoadScene, spaced
from tui.toolkit import text
from tui.toolkit.list_page import CardPane
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TALL = 30
_CARDS, _TALL_CARDS = 9, 13
_WORDS = 54
_STRANGER = (
    r"      .---.      ",
    r"  ___/_____\___  ",
    r"      \o o/      ",
    r"    .-'\_/'-.    ",
    r"   / /|   |\ \   ",
    r"  (_/ |=O=| \_)  ",
    r"     /_/ \_\     ",
)


class BossEntrance(RoadScene):
    title = "Boss"

    @property
    def picked(self) -> Waypoint:
        return self.road.ahead[self.road.ways[0]]

    @property
    def job(self) -> Job:
        assert self.picked.job is not None
        return self.picked.job

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("Enter", "face it"), *super().hints()]

    def ride(self) -> None:
        self.answer(an.Choose(self.road.ways[0]))

    def announcement(self) -> Iterator[Line]:
        """What is said of the boss, and by it."""
        entrance = foes.entrance(self.run, self.job)
        if self.run.land and not self.road.path:
            yield line(Span(self.run.land.text, "road"))
        yield line(Span(self.run.content.adventure[self.job.adventure].text, "dim"))
        if entrance.speech:
            yield line(Span(f'"{entrance.speech}"', "title"))
        if entrance.question:
            yield line(Span(entrance.question, "strong warning"))

    def stakes(self) -> Line:
        ends = "Win or lose, the run ends here." if self.job.finale else "Lose, and the run ends."
        return line(Span(ends, "bad"))

    def body(self, size: Size) -> Sequence[Line]:
        run, width, tall = self.run, size.width, size.height >= _TALL
        below = _TALL_CARDS if tall else _CARDS
        rows = land_map.sky(run, width, tall)
        rows += self._stage(Size(width, size.height - len(rows) - below - 1))
        riders = "".join(" @" for seat in run.seats for _ in run.riders(seat))
        road = line(Span("══", "road"), Span(f"{riders} ", "pioneer"))
        rows.append(text.fit(road, width, "═", "road"))
        card = CardPane(self._terms, run.content.adventure[self.job.adventure].name)
        return [*rows, *self.cards(card, Size(width, below), len(rows))]

    def _terms(self, room: Size) -> list[Line]:
        for brief in (False, True):
            terms = stop_cards.terms(self.run, self.picked, brief)
            rows = text.wrap_all([self.stakes(), *terms, *self.warnings()], room.width)
            if len(rows) <= room.height:
                break
        return rows

    def _stage(self, size: Size) -> list[Line]:
        """The boss stands on the road, with its name and words beside it."""
        run, job = self.run, self.job
        picture = (
            foes.portrait(run, job)
            or foes.figure(run, job, self.shell.styles.ascii_only)
            or [line(Span(row, "health")) for row in _STRANGER]
        )
        drawn = text.width_of(picture[0]) + 4
        room = min(_WORDS, size.width - drawn - 2)
        name = foes.name(run, job)
        name = spaced(name) if 2 * text.width_of(line(name)) <= room else name.upper()
        words = [line(Span(name, "strong health")), line(Span("─" * room, "frame"))]
        said = [text.wrap(each, room, 0) for each in self.announcement()]
        # What is said of the boss gives way to what it says.
        while said[1:] and len(words) + sum(map(len, said)) > size.height:
            del said[0]
        airy = len(words) + sum(len(each) + 1 for each in said) - 1 <= size.height
        for each in said:
            words += [*each, ()] if airy else each
        above: list[Line] = [()] * max(0, (size.height - len(words)) * 2 // 3)
        sky: list[Line] = [()] * (size.height - len(picture))
        left = text.padded([*above, *words], room, size.height)
        right = text.padded([*sky, *(line("    ", row) for row in picture)], drawn, size.height)
        return [text.centred(a + b, size.width) for a, b in zip(left, right, strict=True)]
