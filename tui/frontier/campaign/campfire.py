"""The campfire, where a Posse rests or trains."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import posters
from tui.frontier.campaign.pioneer_card import hearts
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.posters import Poster, Wall
from tui.frontier.campaign.sentences import calling, name_of
from tui.frontier.campaign.trail_map import skyline
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_CHOICES = (an.Rest(), an.Train())
_FIRE = (
    ("", "    (    ", ""),
    ("    /\\            ", "   ) )   ", ""),
    ("   /  \\      _    ", "  ( ( (  ", "    _     _       "),
    ("  / /\\ \\    (@)   ", " ( ,^, ) ", "   (@)   (@)      "),
    (" /_/  \\_\\   /|_   ", " =X=X=X= ", "   _|\\   _|\\      "),
)
_SIDE = 18
_STARS = "*..." + " " * 70


class Campfire(Wall):
    title = "Campfire"
    count = len(_CHOICES)

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        # Enter trains, unless there are more Wounds than FRAK could heal.
        self.place = _CHOICES.index(an.Rest() if self._wounds > self._frak else an.Train())

    @property
    def _wounds(self) -> int:
        return sum(each.wounds for each in self.run.hurt(self.seat))

    @property
    def _frak(self) -> int:
        return self.run.frak[self.seat]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("←→", "pick"), ("Enter", self.choices()[self.place].title.lower()), ("p", "Posse")]

    def handle(self, key: str) -> bool:
        if key == "enter":
            self.answer(_CHOICES[self.place])
        elif key == "p":
            self.shell.open(PossePage(self.controller))
        else:
            return super().handle(key)
        return True

    def choices(self) -> list[Poster]:
        wounds = text.counted(self._wounds, "Wound")
        left = f"{wounds} left, and {self._frak} FRAK"
        return [
            Poster(
                "Rest", list(self._rest()), [line(Span(f"Heals {wounds}, for no FRAK", "good"))]
            ),
            Poster("Train", list(self._training()), [line(Span(left, "warning"))]),
        ]

    def _rest(self) -> Iterator[Line]:
        yield line("Beans, blankets and no heroics.")
        yield ()
        for each in self.run.hurt(self.seat):
            was, now = (hearts(self.run, p) for p in (each, evolve(each, wounds=0)))
            yield line(name_of(each), " ", was, Span(" → ", "dim", ", then"), now)
        for each in self.run.laid_up(self.seat):
            yield line(name_of(each), Span(" is fit to ride again", "good"))

    def _training(self) -> Iterator[Line]:
        yield line("One Deputy learns a Talent.")
        yield ()
        for each in (each for each in self.run.deputies(self.seat) if each.rides):
            known = ", ".join(self.run.content.talent[name].name for name in each.talents)
            yield text.joined(
                [name_of(each), Span(known or calling(self.run.content, each), "dim")]
            )

    def body(self, size: Size) -> Sequence[Line]:
        choices = self.choices()
        height = min(posters.height_of(choices, size.width) + 1, size.height - len(_FIRE) - 1)
        rows = self._night(Size(size.width, (size.height - height) * 3 // 4 + 2))
        rows = rows[max(0, len(rows) + height - size.height) :]
        return [*rows, *self.pinned(choices, Size(size.width, height), len(rows))]

    def _night(self, size: Size) -> list[Line]:
        stream = self.run.stream("stars")
        stars = [
            line(Span("".join(stream.choice(_STARS) for _ in range(size.width)), "dim"))
            for _ in range(size.height - len(_FIRE) - 3)
        ]
        camp = [
            line(
                Span(left.ljust(_SIDE), "road"),
                Span(flames, "strong warning"),
                Span(right.ljust(_SIDE), "road"),
            )
            for left, flames, right in _FIRE
        ]
        return [
            *stars,
            *skyline(self.run, size.width),
            *(text.centred(row, size.width) for row in camp),
            line(Span("·" * size.width, "ridge")),
        ]
