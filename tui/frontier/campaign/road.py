"""The map of a land, on which the Posse picks its next stop and spends FRAK on Wounds."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import outlaw, roster
from engine.frontier.campaign.road_decisions import Travelling
from engine.frontier.campaign.state import Campaign, Pioneer, Road, Waypoint
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import build_sheet, condition, land_map, stop_cards, story_words
from tui.frontier.campaign.job_board import briefing_for, forebodings, margined
from tui.frontier.campaign.land_map import LandMap, Spot
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.list_page import CardPane
from tui.toolkit.menu import cycled
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_LARGE = Size(110, 35)


class RoadScene(Scene):
    """A page between stops. A subclass gives the stop that is `picked`, and takes Enter."""

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self._panel = 0, 0

    @property
    @abstractmethod
    def picked(self) -> Waypoint: ...

    @abstractmethod
    def ride(self) -> None: ...

    @property
    def road(self) -> Road:
        assert self.run.road is not None
        return self.run.road

    @property
    def patient(self) -> Pioneer | None:
        """Whom one FRAK would do most for: the rider with the least Health, the Marshal first."""
        assert isinstance(self.stop, Travelling)
        hurt = (self.run.pioneers[heal.pioneer] for heal in self.stop.heals())
        return min(
            hurt,
            key=lambda p: (not p.rides, roster.health_left(self.run, p), not p.is_marshal),
            default=None,
        )

    def hints(self) -> Sequence[tuple[str, str]]:
        heal = [("f", "heal")] if self.patient else []
        build = [("b", "build")] if build_sheet.is_kept(self.run) else []
        return [*heal, ("x", "briefing"), ("p", "Posse"), *build]

    def heal(self, pioneer: Pioneer | None) -> None:
        if pioneer is None:
            hurt = any(map(self.run.hurt, self.run.seats))
            self.notice = "There is no FRAK left." if hurt else "There is no Wound to heal."
        elif self.answer(an.Heal(pioneer.id)):
            self.notice = f"1 FRAK heals {pioneer.name}. z undoes it."
            self.notice_is_receipt = True

    def about(self, stop: Waypoint) -> Iterator[Line]:
        yield line(Span(stop_cards.title(self.run, stop), "title"))
        yield from stop_cards.terms(self.run, stop)
        if stop.job:
            yield ()
            yield from briefing_for(self.run, stop.job)

    def handle(self, key: str) -> bool:
        if key == "enter":
            self.ride()
        elif key == "f":
            self.heal(self.patient)
        elif key == "x":
            self.shell.open(Reader(self.shell, "Briefing", list(self.about(self.picked))))
        elif key == "p":
            self.shell.open(PossePage(self.controller))
        else:
            return False
        return True

    def point(self, x: int, y: int) -> None:
        """A click on a hurt Pioneer spends a FRAK on them."""
        left, top = self._panel
        party = condition.party(self.run)
        if x >= left and 0 <= y - top < len(party):
            self.heal(party[y - top])

    def warnings(self) -> list[Line]:
        job = self.picked.job
        return list(forebodings(self.run, job) if job else story_words.standing(self.run))

    def cards(self, card: CardPane, size: Size, top: int) -> list[Line]:
        """A card, and the Posse's condition beside it."""
        self._panel = size.width - condition.panel_width(size.width), top + 1
        return condition.beside(self.run, card, size, self.patient)


class MapPage(RoadScene):
    title = "The road"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.spot = self.ways[0]
        self._drawn: tuple[LandMap, int] | None = None

    @property
    def ways(self) -> list[Spot]:
        return land_map.onward(self.road, land_map.position(self.road))

    @property
    def picked(self) -> Waypoint:
        return self.road.rows[self.spot.row][self.spot.place]

    def _in_reach(self, row: int) -> list[Spot]:
        every = land_map.beyond(self.road, land_map.position(self.road))
        return sorted(each for each in every if each.row == row)

    def hints(self) -> Sequence[tuple[str, str]]:
        ride = "ride" if self.spot in self.ways else "the way there"
        return [("↑↓", "pick"), ("Enter", ride), ("←→", "ahead"), *super().hints()]

    def ride(self) -> None:
        """Ride to the picked stop. If it is further off, only pick the way that leads to it."""
        if self.spot in self.ways:
            self.answer(an.Choose(self.spot.place))
        else:
            self.spot = next(w for w in self.ways if self.spot in land_map.beyond(self.road, w))

    def handle(self, key: str) -> bool:
        road, spot = self.road, self.spot
        if key in (*keys.UP, *keys.DOWN):
            self.spot = cycled(self._in_reach(spot.row), spot, 1 if key in keys.DOWN else -1)
        elif key in keys.RIGHT:
            self.spot = next(iter(land_map.onward(road, spot)), spot)
        elif key in keys.LEFT:
            before = [] if spot in self.ways else self._in_reach(spot.row - 1)
            self.spot = next((b for b in before if spot in land_map.onward(road, b)), spot)
        elif key in tuple(keys.FIGURES[: len(self.ways)]):
            self.spot = self.ways[keys.FIGURES.index(key)]
        else:
            return super().handle(key)
        return True

    def point(self, x: int, y: int) -> None:
        spot = self._drawn[0].spot_at(x, y - self._drawn[1]) if self._drawn else None
        if spot is None:
            super().point(x, y)
        elif spot == self.spot:
            self.ride()
        elif spot.row >= len(self.road.path) and spot in self._in_reach(spot.row):
            self.spot = spot
        else:
            self.notice = "No road leads there from here."

    def body(self, size: Size) -> Sequence[Line]:
        run, width = self.run, size.width
        large = width >= _LARGE.width and size.height >= _LARGE.height
        picture = LandMap(run, width, self.shell.styles.ascii_only, large)
        rows = land_map.sky(run, width, large)
        if not self.road.path:
            rows = _welcome(run, rows, width)
        gap: list[Line] = [()] if large else []
        rows += gap
        self._drawn = picture, len(rows)
        lair = outlaw.showdown_stop(run) if outlaw.is_hunted(run) else None
        rows += picture.draw(self.spot, Spot(*lair) if lair else None)
        if large:
            rows += [(), text.centred(land_map.legend(), width)]
        warnings = margined(self.warnings(), width)[: 3 if large else 1]
        card = CardPane(
            lambda room: stop_cards.card(run, self.road, self.spot, room),
            stop_cards.title(run, self.picked),
        )
        room = Size(width, size.height - len(rows) - len(warnings))
        return [*rows, *self.cards(card, room, len(rows)), *warnings]


def _welcome(run: Campaign, sky: list[Line], width: int) -> list[Line]:
    """The top of the sky gives way to the name of a new land, and a word about it."""
    assert run.land is not None
    name = line(Span("─── ", "frame"), Span(spaced(run.land.name), "title"), Span(" ───", "frame"))
    words = [text.centred(row, width) for row in (name, line(Span(run.land.text, "road")))]
    return [*words, *sky[len(words) :]]


def spaced(name: str) -> str:
    """A name in wide capitals, as on a signboard."""
    return " ".join(name.upper())
