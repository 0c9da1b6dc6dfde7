"""What is owed after a Reckoning: salvage, a Perk, or a dead Marshal's badge."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger, reducer, roster
from engine.frontier.campaign.events import TookTheBadge
from engine.frontier.campaign.state import Campaign, Pioneer, Spoil, Ware
from engine.frontier.muster import POSSE_SIZE
from tui.frontier import cards
from tui.frontier.campaign import comparison, issuing, posters
from tui.frontier.campaign.list_scene import ListScene
from tui.frontier.campaign.pioneer_card import pioneer_card
from tui.frontier.campaign.posse_page import ask_which_perk
from tui.frontier.campaign.posters import Poster, Wall
from tui.frontier.campaign.sentences import calling, name_of
from tui.frontier.campaign.trail_map import trail_map
from tui.toolkit import text
from tui.toolkit.list_page import READING_ROOM
from tui.toolkit.menu import Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_LEAST_POSTER = 12
_TALL = 30
_FEW = 2


class Spoils(Wall):
    title = "Spoils"

    @property
    def spoil(self) -> Spoil:
        return self.run.spoils[0]

    @property
    def marshal(self) -> Pioneer:
        marshal = self.run.marshal(self.seat)
        assert marshal is not None
        return marshal

    @property
    def count(self) -> int:
        return len(self.spoil.perks or self.spoil.wares)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("←→", "pick"), ("Enter", "take it"), ("x", "examine"), ("e", "take nothing")]

    def handle(self, key: str) -> bool:
        if key == "enter":
            self._take()
        elif key == "x":
            self.shell.open(Reader(self.shell, self.title, list(self.in_full())))
        elif key == "e":
            about = [line("What you leave here is gone for good.")]
            self.confirm("Take nothing?", about, "Leave it all", partial(self.answer, an.Onward()))
        else:
            return super().handle(key)
        return True

    def _take(self) -> None:
        choice, offered, has = an.Choose(self.place), self.spoil.perks, self.marshal.perks
        if offered and offered[self.place] not in has and len(has) >= roster.MOST_PERKS:
            ask_which_perk(self, self.marshal, self.stop.refusal(choice) or "", then=choice)
        else:
            self.answer(choice)

    def body(self, size: Size) -> Sequence[Line]:
        inner, tall = posters.inner_width(self.count, size.width), size.height >= _TALL
        bills = [
            self._poster(place, inner, POSSE_SIZE if tall else _FEW) for place in range(self.count)
        ]
        lead = line("Pick over the field. One piece goes in the wagon, as a spare.")
        if self.spoil.perks:
            lead = line(name_of(self.marshal), " has learned a thing or two. Pick one Perk.")
        below = text.wrap_all(self._change(size.width - 4), size.width - 4)
        head: list[Line] = [text.centred(lead, size.width)]
        if tall:
            head = [(), *head, ()]
        room = size.height - len(head)
        height = min(posters.height_of(bills, size.width), max(_LEAST_POSTER, room - len(below)))
        wall = self.pinned(bills, Size(size.width, height), len(head))
        rows = [*head, *wall, *([()] if tall else []), *(line("  ", row) for row in below)]
        trail = trail_map(self.run, size.width, self.shell.styles.ascii_only)
        if len(rows) + len(trail) < size.height:
            return [*text.padded(rows, size.width, size.height - len(trail)), *trail]
        return rows

    def _poster(self, place: int, width: int, takers: int) -> Poster:
        run, content = self.run, self.run.content
        if self.spoil.perks:
            perk = content.perk[self.spoil.perks[place]]
            rules = (line(content.ability[name].text) for name in perk.abilities)
            flavour: list[Line] = [(), line(Span(perk.text, "dim"))] if perk.text else []
            return Poster("Perk", [line(Span(perk.name, "title")), (), *rules, *flavour])
        ware = self.spoil.wares[place]
        worth = ledger.resale(run, roster.new_item(run, self.seat, ware))
        users = list(issuing.who_could_use(run, self.seat, ware, width, takers))
        foot = [*users, line("Sells for ", Span(f"{worth} Coin", "moxie"))]
        return Poster(
            ware.kind.title(), list(comparison.ware_card(run, ware, flavour=takers > _FEW)), foot
        )

    def _change(self, width: int) -> Iterator[Line]:
        run, content = self.run, self.run.content
        if not self.spoil.perks:
            ware = self.spoil.wares[self.place]
            for best in comparison.takers(run, self.seat, ware)[:1]:
                yield from comparison.bearing(run, best, ware, width)
            return
        has = self.marshal.perks
        full = len(has) >= roster.MOST_PERKS
        after = f"{len(has)}, as one must go" if full else f"{len(has) + 1} of {roster.MOST_PERKS}"
        yield comparison.change("Perks", len(has), after)
        if has:
            yield line(Span("Has already", "title"))
        yield from cards.abilities(
            content, (a for name in has for a in content.perk[name].abilities)
        )

    def in_full(self) -> Iterator[Line]:
        poster = self._poster(self.place, READING_ROOM.width // 2, roster.ROSTER_SIZE)
        yield from (*poster.lines, (), *poster.foot, ())
        yield from self._change(READING_ROOM.width)


class Succession(ListScene):
    title = "The badge"

    def caption(self) -> str:
        return "Who takes it?"

    def banner(self, size: Size) -> Sequence[Line]:
        return [line(" The Marshal is dead. Somebody has to wear the badge.")]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "pick"), *self.verb_hint()]

    def make_items(self) -> Sequence[Item]:
        return [
            Item(
                name_of(each),
                partial(self._ask, each),
                value=Span(self.run.content.deputy[each.discipline].name, "dim"),
                card=partial(self._card_of, each),
                verb="give the badge",
            )
            for each in self.run.deputies(self.seat)
        ]

    def _card_of(self, deputy: Pioneer, width: int) -> Iterator[Line]:
        yield from _promotion(self.run, deputy)
        yield ()
        yield from pioneer_card(self.run, deputy)

    def _ask(self, deputy: Pioneer) -> None:
        about = [line(name_of(deputy)), *_promotion(self.run, deputy)]
        act = partial(self.answer, an.Succeed(deputy.id))
        self.confirm("Give the badge?", about, "Pin it on", act)


def _promotion(run: Campaign, deputy: Pioneer) -> Iterator[Line]:
    content = run.content
    founder = roster.founder(run, deputy.seat)
    later = reducer.apply(run, TookTheBadge(deputy.id, founder.training))
    heir, own = later.pioneers[deputy.id], content.deputy[deputy.discipline]
    was, now = roster.sheet(run, deputy), roster.sheet(later, heir)
    kept = roster.kept_with_the_badge(later, heir, deputy.discipline)
    lost = [w.entry(content).name for w in Ware.listed(own.weapons, own.gear) if w not in kept]
    lost += [content.familiar[name].name for name in own.familiars]
    forgotten = (content.ability[name] for name in was.abilities if name not in now.abilities)
    lost += [each.name for each in forgotten if each.text]
    yield comparison.change("From", calling(run.content, deputy), "Marshal")
    slots = comparison.change("Items", roster.slots(deputy), roster.slots(heir))
    yield text.joined([*comparison.profiles(was.profile, now.profile), slots])
    for ware in kept:
        yield line(Span("Keeps: ", "good"), ware.entry(content).name)
    if lost:
        yield line(Span("Gives up: ", "bad"), ", ".join(lost))
