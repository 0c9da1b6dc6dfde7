"""The draft: a gallery of Marshals, then posters of Deputies and of bargains."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import dropwhile, takewhile

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import draft
from engine.frontier.campaign.draft import Drafting
from engine.frontier.campaign.events import BargainStruck
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.frontier.definitions.drafting import MarshalEntry
from engine.kernel.decisions import Seat
from engine.kernel.events import Answered, Event
from tui.frontier.campaign import draft_words, log, posters
from tui.frontier.campaign.draft_words import Offer
from tui.frontier.campaign.job_board import margined
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.posters import Poster, Wall
from tui.frontier.campaign.sentences import calling, name_of
from tui.frontier.campaign.trail_map import trail_map
from tui.toolkit import text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_PORTRAIT = Size(13, 5)
_FRAMED = 19
"""The width of a portrait that has a frame of its own."""
_WIDEST_TEXT = 96
_SCENERY = 5
"""The rows that are kept for the picture of the trail."""
_STEPS = {"marshal": "Marshal", "deputy": "Deputies", "bargain": "Bargain", "ready": "Ride"}


class Draft(Wall):
    title = "The draft"

    @property
    def seat(self) -> Seat:
        """A player who is waiting for a partner looks over their own next pick."""
        own = self.controller.seat
        return own if own in self.run.seats else super().seat

    @cached_property
    def drafting(self) -> Drafting:
        return Drafting(self.run, self.seat)

    @property
    def question(self) -> str:
        asked = draft_words.question(self.drafting)
        if not (self.run.seats[1:] and self.count):
            return asked
        whose = f"Player {self.seat + 1}" if self.seat == self.stop.seat else "Your next pick"
        return f"{whose}: {asked}"

    def undo(self) -> str:
        answers = (each for each in reversed(self.controller.events) if isinstance(each, Answered))
        return self.controller.undo(next((each.seat for each in answers), None))

    @cached_property
    def offers(self) -> list[Offer]:
        return draft_words.offers(self.drafting)

    @property
    def count(self) -> int:
        return len(self.offers)

    def hints(self) -> Sequence[tuple[str, str]]:
        if not self.count:
            return [("Enter", "ride"), ("p", "Posse"), ("z", "undo")]
        lot = "roll the rest" if self.run.marshal(self.seat) else "roll the lot"
        return [("←→", "pick"), ("Enter", "take"), ("r", lot), ("x", "more"), ("z", "undo")]

    def handle(self, key: str) -> bool:
        if key == "enter":
            self.answer(an.Choose(self.place) if self.count else an.Onward())
        elif key == "p" and self.run.marshal(self.seat):
            self.shell.open(PossePage(self.controller))
        elif not self.count:
            return False
        elif key == "r":
            self.answer(an.RollTheLot())
        elif key == "x":
            offer = self.offers[self.place]
            self.shell.open(Reader(self.shell, offer.name, offer.full))
        else:
            return super().handle(key)
        return True

    def body(self, size: Size) -> Sequence[Line]:
        gap: list[Line] = [()] if size.height >= 30 else []
        question = text.centred(line(Span(self.question, "strong")), size.width)
        head = [*gap, text.centred(self._steps(), size.width), *gap, question, *gap]
        foot = self._posse_so_far(size.width) if self.count or self.run.seats[1:] else []
        room = Size(size.width, size.height - len(head) - len(foot))
        if self.drafting.step == "marshal":
            middle = self._gallery(room, len(head))
        elif self.count:
            middle = self._posters(room, len(head))
        else:
            middle = self._sworn_in(room)
        road = trail_map(self.run, size.width, self.shell.styles.ascii_only)
        road = road if len(middle) + len(road) < room.height else []
        return [*head, *text.padded(middle, room.width, room.height - len(road)), *road, *foot]

    def _steps(self) -> Line:
        now = self.drafting.step
        steps = (Span(f" {v} ", "chosen" if k == now else "dim") for k, v in _STEPS.items())
        return text.joined(steps, Span(" ─── ", "frame"))

    def _gallery(self, size: Size, top: int) -> list[Line]:
        """A row of portraits, and under it the Marshal who is picked."""
        entries = [self.run.content.marshal[name] for name in draft.marshals(self.run)]
        framed = size.width >= _FRAMED * len(entries)
        width = _FRAMED if framed else _PORTRAIT.width
        shown = text.window(len(entries), size.width // width, self.place)
        tiles = [_tile(entries[n], n, n == self.place, framed) for n in shown]
        rows = [text.centred(line(*parts), size.width) for parts in zip(*tiles, strict=True)]
        left = (size.width - width * len(shown)) // 2
        columns = {n: range(x := left + width * (n - shown.start), x + width) for n in shown}
        self.mark_out(columns, range(top, top + len(rows)))
        offer, inner = self.offers[self.place], min(size.width - 4, _WIDEST_TEXT)
        for gap in ([()], []):
            spaced = (row for fact in offer.facts for row in (*gap, fact))
            told = text.wrap_all([line(Span(offer.flavour, "dim")), *spaced], inner - 2)
            if len(rows) + len(gap) + len(told) + 2 <= size.height:
                break
        told = [line(" ", row) for row in told[: size.height - len(rows) - 2]]
        card = text.boxed(f"{offer.name}, {offer.kind}", told, inner + 2, len(told) + 2)
        return [*rows, *gap, *(text.centred(row, size.width) for row in card)]

    def _posters(self, size: Size, top: int) -> list[Line]:
        inner = posters.inner_width(self.count, size.width)
        for flavour, spaced in ((True, True), (False, True), (False, False)):
            bills = [_poster(each, inner, flavour, spaced) for each in self.offers]
            if (height := posters.height_of(bills, size.width)) <= size.height:
                break
        # Short posters hang lower and longer, so as not to leave a tall screen half bare.
        spare = max(0, size.height - height - _SCENERY)
        above = text.padded([], size.width, spare // 3)
        room = Size(size.width, min(height + spare // 3, size.height))
        return [*above, *self.pinned(bills, room, top + len(above))]

    def _posse_so_far(self, width: int) -> list[Line]:
        run, saddles = self.run, 1 + draft.deputies_wanted(self.run)
        column = (width - 2) // (saddles * len(run.seats))
        empty = [line(Span("an empty saddle", "dim")), ()]
        cells = [
            cell
            for seat in run.seats
            for cell in [*(self._rider(p, column) for p in run.posse(seat)), *[empty] * saddles][
                :saddles
            ]
        ]
        rows = zip(*cells, strict=True)
        riders = (line(" ", *(text.fit(line(" ", c), column) for c in row)) for row in rows)
        return [text.rule(f"The Posse{'s' if run.seats[1:] else ''} so far", width), *riders]

    def _rider(self, pioneer: Pioneer, width: int) -> list[Line]:
        content, purse = self.run.content, self.run.purses[pioneer.seat]
        if pioneer.is_marshal:
            note = content.ability[content.marshal[purse.marshal or ""].rule[0]].name
        else:
            note = content.quirk[pioneer.quirk].name if pioneer.quirk else ""
        who = line(name_of(pioneer), Span(f" {calling(self.run.content, pioneer)}", "dim"))
        fits = text.width_of(who) < width - 1
        return [who if fits else line(name_of(pioneer)), line(Span(note, "dim"))]

    def _sworn_in(self, size: Size) -> list[Line]:
        entry = self.run.content.marshal[self.run.purses[self.seat].marshal or ""]
        width = min(size.width, _WIDEST_TEXT + _PORTRAIT.width)
        for gap in ([()], []):
            told = [row for part in self.summary() for row in (*gap, *part)]
            rows = margined(told, width - _PORTRAIT.width - 1)
            if len(rows) <= size.height:
                break
        if len(rows) > size.height:
            rows[size.height - 1 :] = [line(Span(" p", "key"), Span(" shows the rest", "dim"))]
        height = max(len(rows), len(gap) + _PORTRAIT.height)
        picture = text.padded([*gap, *_portrait(entry)], _PORTRAIT.width, height)
        beside = zip(picture, text.padded(rows, width - _PORTRAIT.width - 1, height), strict=True)
        return [text.centred(line(" ", *pair), size.width) for pair in beside]

    def summary(self) -> Iterator[list[Line]]:
        """Each of the Posse with their rules, and then what came of the bargain."""
        run, purse = self.run, self.run.purses[self.seat]
        for each in run.posse(self.seat):
            who = text.joined(
                [name_of(each), calling(run.content, each), draft_words.numbers(run, each)]
            )
            own = draft_words.rules(run, purse.marshal) if purse.marshal and each.is_marshal else ()
            yield [who, *(line("  ", row) for row in (*own, *draft_words.quirk(run, each)))]
        since: Iterator[tuple[Campaign, Event]]
        since = dropwhile(self._is_before_the_bargain, self.controller.story())
        since = takewhile(lambda moment: not isinstance(moment[1], Answered), since)
        told = log.together(moment for moment in since if not log.is_a_draw(moment[1]))
        yield [text.joined(told, " ")]

    def _is_before_the_bargain(self, moment: tuple[Campaign, Event]) -> bool:
        return not (isinstance(event := moment[1], BargainStruck) and event.seat == self.seat)


def _portrait(entry: MarshalEntry) -> list[Line]:
    return text.padded([line(Span(row, entry.colour)) for row in entry.portrait], *_PORTRAIT)


def _tile(entry: MarshalEntry, place: int, chosen: bool, framed: bool) -> list[Line]:
    """A portrait over its name and theme. Only the one that is picked is in colour."""
    width = _FRAMED - 2 if framed else _PORTRAIT.width
    picture = [row if chosen else text.over("dim", row) for row in _portrait(entry)]
    name = line(Span(entry.name, "chosen" if chosen else "title"))
    theme = line(
        Span(f"{'►' if chosen else ''}{place + 1} ", "key"), Span(" ".join(entry.tags), "dim")
    )
    rows = [text.fit(text.centred(row, width), width) for row in (*picture, name, theme)]
    return posters.framed(rows, width, chosen) if framed else rows


def _poster(offer: Offer, width: int, flavour: bool, spaced: bool) -> Poster:
    gap: list[Line] = [()] if spaced else []
    head = [text.centred(line(Span(offer.kind, "title")), width)] if offer.kind else []
    head += [line(Span(offer.flavour, "dim"))] if flavour else []
    return Poster(offer.name, [*head, *(row for fact in offer.facts for row in (*gap, fact))])
