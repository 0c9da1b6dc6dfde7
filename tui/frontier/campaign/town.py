"""The town: its market, recruits and doctor, and the camp outside it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger
from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import condition, shop_rows, street
from tui.frontier.campaign.camp_picture import camp_picture
from tui.frontier.campaign.list_scene import ListScene
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.street import Front, Shop
from tui.frontier.campaign.trail_map import skyline
from tui.toolkit import keys, text
from tui.toolkit.list_page import CardPane
from tui.toolkit.menu import Item
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TALL = 28
_ROOMY = Size(115, 34)
_SHELF = 8
_LEAST_CARD = 9


class _Section(NamedTuple):
    name: str
    caption: str
    rows: Callable[[Scene], list[Item]]
    front: Front


_CAMP = _Section("Camp", "To build", shop_rows.camp, street.TENTS)
SECTIONS = (
    _Section("Market", "For sale", shop_rows.market, street.STORE),
    _Section("Sell", "Yours", shop_rows.selling, street.PAWNSHOP),
    _Section("Recruits", "For hire", shop_rows.recruits, street.HOTEL),
    _Section("Doctor", "To treat", shop_rows.doctor, street.SURGERY),
    _CAMP,
)
_STEPS = dict.fromkeys((*keys.LEFT, "shift+tab"), -1) | dict.fromkeys((*keys.RIGHT, "tab"), 1)


class Town(ListScene):
    title = "Town"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.section = SECTIONS[0]
        self._plot, self._street_height, self._shelves = 1, 0, range(0)
        self._stocked: tuple[Campaign, dict[str, list[Item]]] = self.run, {}

    def make_items(self) -> Sequence[Item]:
        return self._stock(self.section)

    def _stock(self, section: _Section) -> list[Item]:
        if self._stocked[0] is not self.run:
            self._stocked = self.run, {}
        stock = self._stocked[1]
        if section.name not in stock:
            stock[section.name] = section.rows(self)
        return stock[section.name]

    def caption(self) -> str:
        return self.section.caption

    def hints(self) -> Sequence[tuple[str, str]]:
        undo = [("z", "undo")] if self.controller.can_undo() else []
        return [("←→", "section"), *self.verb_hint(), ("e", "leave town"), ("p", "Posse"), *undo]

    def banner(self, size: Size) -> Sequence[Line]:
        """The street. On a small screen, the camp is drawn in its place while it is visited."""
        run, width = self.run, size.width
        shops = [Shop(each.front, self._sign(each), each is self.section) for each in SECTIONS]
        rows = street.street(shops, width)
        if self.section is _CAMP and not _is_roomy(size):
            camp = text.padded(self._camp(Size(width, len(rows) - 2)), width, len(rows) - 2)
            rows = [*camp, street.signposts(shops, width), street.boardwalk(width)]
        if size.height >= _TALL:
            rows = [*skyline(run, width), *rows]
        if run.seats[1:]:
            turn = line(Span(f" Posse {self.seat + 1} of {len(run.seats)} ", "key"))
            rows = text.overlay(text.padded(rows, width, len(rows)), [turn], 0, 0)
        self._plot, self._street_height = width // len(SECTIONS), len(rows)
        return rows

    def _camp(self, size: Size) -> list[Line]:
        names = ledger.improvements(self.run)
        return camp_picture(self.run, size, names[self.chooser.place] if names else None)

    def _sign(self, section: _Section) -> Line:
        """A section's sign. The doctor's counts what it can treat, which is easily forgotten."""
        hurt = sum(shop_rows.ailments(self.run, self.seat))
        name = section.name + (f" +{hurt}" if hurt and section.rows is shop_rows.doctor else "")
        number = SECTIONS.index(section) + 1
        if section is self.section:
            return line(Span(f"[{number} {name}]", "chosen"))
        return line(Span(str(number), "key"), Span(f" {name}", "strong"))

    def body(self, size: Size) -> Sequence[Line]:
        """With room to spare, every shop's stock stands under its front, and the card below."""
        self._shelves = range(0)
        if not _is_roomy(size):
            return super().body(size)
        rows = list(self.banner(size))
        self._list_width = self._plot + 2
        self._shelves = range(len(rows) + 1, len(rows) + 1 + _SHELF)
        shelves = (self._shelf(each) for each in SECTIONS)
        rows += [line(*parts) for parts in zip(*shelves, strict=True)]
        if self.section is _CAMP:
            rows += self._camp(Size(size.width, size.height - len(rows) - _LEAST_CARD))
        title = text.plain(line(self.current.label))
        card = CardPane(self._card, title, widest=size.width)
        room = Size(size.width, size.height - len(rows))
        return [
            *rows,
            *(condition.beside(self.run, card, room) if self.run.road else card.draw(room)),
        ]

    def _shelf(self, section: _Section) -> list[Line]:
        caption = line("  ", Span(section.caption, "title" if section is self.section else "dim"))
        if section is self.section:
            rows = self.chooser.rows(self._plot, _SHELF)
        else:
            items = [self.laid_out(each) for each in self._stock(section)]
            rows = [
                line(" " if each.is_heading else "  ", text.under("dim", line(each.label)))
                for each in items
            ]
            if len(rows) > _SHELF:
                rows[_SHELF - 1 :] = [line(Span(f"  and {len(rows) - _SHELF + 1} more", "dim"))]
        return text.padded([caption, *rows], self._plot, _SHELF + 1)

    def handle(self, key: str) -> bool:
        if key in _STEPS:
            self._visit(SECTIONS.index(self.section) + _STEPS[key])
        elif key in tuple(keys.FIGURES[: len(SECTIONS)]):
            self._visit(keys.FIGURES.index(key))
        elif key == "p":
            self.shell.open(PossePage(self.controller))
        elif key == "e":
            self._leave()
        elif key in keys.BACK:
            self.notice = "e leaves town."
        else:
            return super().handle(key)
        return True

    def point(self, x: int, y: int) -> None:
        place = min(x // self._plot, len(SECTIONS) - 1)
        if y < self._street_height:
            self._visit(place)
        elif not self._shelves:
            super().point(x, y)
        elif y in self._shelves and SECTIONS[place] is self.section:
            self.chooser.click(y - self._shelves.start)
        elif y in self._shelves:
            self._visit(place)
            self.chooser.go_to(y - self._shelves.start)

    def _visit(self, place: int) -> None:
        self.section = SECTIONS[place % len(SECTIONS)]
        self.start_over()

    def _leave(self) -> None:
        fit = len(self.run.fit(self.seat))
        hires = map(an.Hire, range(len(self.run.applicants)))
        saddles = self.run.saddles
        if fit < saddles and not all(map(self.stop.refusal, hires)):
            about = line(f"Only {fit} of {saddles} can ride, and you can afford a recruit.")
            self.confirm("Leave short-handed?", [about], "Leave town", self._ride_on)
        else:
            self._ride_on()

    def _ride_on(self) -> None:
        self.answer(an.Onward())


def _is_roomy(size: Size) -> bool:
    return size.width >= _ROOMY.width and size.height >= _ROOMY.height
