"""Handing items out: a bearer for an item, or an item for a Pioneer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import roster
from engine.frontier.campaign.state import NOBODY, Campaign, Item, Pioneer, PioneerId, Ware
from engine.kernel.decisions import Seat
from tui.frontier.campaign import comparison
from tui.frontier.campaign.list_scene import SubList, placeholder
from tui.frontier.campaign.pioneer_card import uses
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.sentences import name_of
from tui.toolkit import menu, text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TAKERS_WIDTH = 42
_WEAPON_VALUE = "chance to wound"
_GISTS = line(
    Span(" Percentages are to wound: with their best of that kind", "dim"),
    Span(" → ", "dim", " to "),
    Span("with this.", "dim"),
)


def _swaps(run: Campaign, pioneer: Pioneer, ware: Ware) -> list[Item]:
    """The items that a Pioneer could give up to make room for a ware."""

    def without(item: Item) -> Campaign:
        return evolve(run, items={**run.items, item.id: evolve(item, holder=NOBODY)})

    held = run.carried(pioneer.id)
    return [item for item in held if not roster.carrying_refusal(without(item), pioneer, ware)]


def _refusal(run: Campaign, pioneer: Pioneer, ware: Ware) -> str | None:
    """Why a Pioneer cannot take a ware, even by giving up another. None if they can."""
    return None if _swaps(run, pioneer, ware) else roster.carrying_refusal(run, pioneer, ware)


def _make_room(scene: Scene, pioneer: Pioneer, ware: Ware, give: Callable[[], object]) -> None:
    """Call `give`, after asking what goes back among the spares if anything must."""
    run = scene.run
    if not (refusal := roster.carrying_refusal(run, pioneer, ware)):
        give()
        return

    def swap(item: Item) -> None:
        if scene.answer(an.Issue(item.id)):
            give()

    items = [
        menu.Item(
            f"Give up the {item.ware.entry(run.content).name}",
            partial(swap, item),
            value=uses(run, item),
        )
        for item in _swaps(run, pioneer, ware)
    ]
    scene.shell.open(menu.Dialog(scene.shell, "Swap", items, [line(refusal), ()]))


class Bearers(SubList):
    """Asks who is to carry a ware. `give` is called with their id, or `NOBODY` for a spare."""

    title = "Who carries it?"

    def __init__(
        self,
        parent: Scene,
        ware: Ware,
        give: Callable[[PioneerId], object],
        cost: int | None = None,
    ) -> None:
        super().__init__(parent)
        self._ware, self._give, self._cost = ware, give, cost
        self.value_name = _WEAPON_VALUE if ware.kind == "weapon" else ""
        posse, best = self.run.posse(self.seat), comparison.takers(self.run, self.seat, ware)
        self.chooser.go_to(posse.index(best[0]) if best else len(posse))

    def caption(self) -> str:
        return self._ware.entry(self.run.content).name

    def banner(self, size: Size) -> Sequence[Line]:
        return [_GISTS] if self._ware.kind == "weapon" else []

    def make_items(self) -> Sequence[menu.Item]:
        run, ware = self.run, self._ware
        verb = "issue" if self._cost is None else "buy"
        rows = [
            menu.Item(
                name_of(each) if each.rides else each.known_as,
                partial(_make_room, self, each, ware, partial(self._done, each.id)),
                value=comparison.gist(run, each, ware),
                card=partial(self._comparison, each),
                verb="swap" if roster.carrying_refusal(run, each, ware) else verb,
                refusal=_refusal(run, each, ware),
            )
            for each in run.posse(self.seat)
        ]
        if self._cost is not None:
            keep = partial(self._done, NOBODY)
            rows.append(
                menu.Item("Keep it spare", keep, card=partial(self._comparison, None), verb=verb)
            )
        return rows

    def _comparison(self, pioneer: Pioneer | None, width: int) -> Iterator[Line]:
        if self._cost is not None:
            yield comparison.coin(self.run, self.seat, self._cost)
        if pioneer:
            yield from comparison.bearing(self.run, pioneer, self._ware, width)
        yield ()
        yield from comparison.ware_card(self.run, self._ware)

    def _done(self, holder: PioneerId) -> None:
        self.close()
        self._give(holder)


class Saddlebags(SubList):
    """Everything that the Posse has, as it would suit one Pioneer."""

    title = "Kit"
    value_name = _WEAPON_VALUE

    def __init__(self, parent: Scene, pioneer: Pioneer) -> None:
        super().__init__(parent)
        self._pioneer = pioneer
        self._follow(next(iter(self.run.spares(self.seat)), None))

    def caption(self) -> str:
        return self._pioneer.name

    def banner(self, size: Size) -> Sequence[Line]:
        return [_GISTS] if any(row.value for row in self.items()) else []

    def _entries(self) -> list[Item | str]:
        run, pioneer = self.run, self._pioneer
        others = [i for i in run.inventory(self.seat) if i.holder not in (NOBODY, pioneer.id)]
        own = run.carried(pioneer.id)
        groups = {
            f"Issued, {len(own)} of {roster.slots(pioneer)}": own,
            "Spares": run.spares(self.seat),
            "With others": others,
        }
        entries: list[Item | str] = []
        for heading, items in groups.items():
            entries += [heading, *items] if items else []
        return entries

    def _follow(self, item: Item | None) -> None:
        if item:
            self.chooser.go_to(self._entries().index(self.run.items[item.id]))

    def make_items(self) -> Sequence[menu.Item]:
        rows = [
            menu.Item(each) if isinstance(each, str) else self._row(each)
            for each in self._entries()
        ]
        return rows or [
            placeholder("Nothing to issue", "Towns sell kit, and won jobs leave salvage.")
        ]

    def _row(self, item: Item) -> menu.Item:
        run, pioneer = self.run, self._pioneer
        name, card = item.ware.entry(run.content).name, partial(self._comparison, item)
        if item.holder == pioneer.id:
            return menu.Item(name, partial(self._move, item, NOBODY), card=card, verb="take back")
        give = partial(_make_room, self, pioneer, item.ware, partial(self._move, item, pioneer.id))
        verb = "swap" if roster.carrying_refusal(run, pioneer, item.ware) else "issue"
        gist = comparison.gist(run, pioneer, item.ware) if item.ware.kind == "weapon" else ""
        return menu.Item(
            name, give, value=gist, card=card, verb=verb, refusal=_refusal(run, pioneer, item.ware)
        )

    def _move(self, item: Item, holder: PioneerId) -> None:
        if self.answer(an.Issue(item.id, holder)):
            self._follow(item)

    def _comparison(self, item: Item, width: int) -> Iterator[Line]:
        run = self.run
        if item.holder == self._pioneer.id:
            held = len(run.carried(item.holder))
            yield comparison.change("Taken back: items", held, held - 1)
        else:
            if item.holder:
                yield line(Span("Now with ", "warning"), name_of(run.pioneers[item.holder]))
            yield from comparison.bearing(run, self._pioneer, item.ware, width)
        yield ()
        yield from comparison.ware_card(run, item.ware, uses(run, item))


def who_could_use(run: Campaign, seat: Seat, ware: Ware, width: int, most: int) -> Iterator[Line]:
    takers = comparison.takers(run, seat, ware)
    yield line(Span("Could carry it" if takers else "Nobody can carry it just now.", "dim"))
    width = min(width, _TAKERS_WIDTH)
    for each in takers[:most]:
        yield text.spread(line(name_of(each)), line(" ", comparison.gist(run, each, ware)), width)
