"""A trail event: the tale and its choices, and then what came of the one that was made."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Facing
from engine.frontier.campaign.state import Campaign
from engine.frontier.definitions.trail_events import may_lose_deputy, spends
from engine.kernel.events import Event, Roll
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import condition, consequences, dice_art, land_map, log, sentences
from tui.frontier.campaign.pioneer_card import hearts
from tui.frontier.campaign.results_scene import ResultsScene, beside, folded, framed, inset
from tui.frontier.campaign.sentences import name_of
from tui.frontier.campaign.trail_map import trail_map
from tui.toolkit import keys, text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_WIDEST = 100
_ROOMY = 30
"""With so many rows there is room for the trail above the tale."""


def since_the_choice(controller: CampaignController[Campaign]) -> list[tuple[Campaign, Event]]:
    """What has happened since the trail event was answered, or nothing if it has not been."""
    story: list[tuple[Campaign, Event]] = []
    for before, event in controller.story():
        if isinstance(event, ev.Encountered):
            story.clear()
        elif story or isinstance(event, ev.Chose):
            story.append((before, event))
    return story


class TrailEvent(ResultsScene):
    title = "On the trail"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        self._story = since_the_choice(controller)
        self._before = self._story[0][0] if self._story else controller.state
        assert self._before.encounter is not None
        self._encounter = self._before.encounter
        self._event = self._before.content.trail_event[self._encounter.event]
        self._cast = sentences.cast(self._before)
        events = [event for _, event in self._story]
        self._rolls = [e for e in events if isinstance(e, Roll) and e.target_number is not None]
        self._place = next((e.place for e in events if isinstance(e, ev.Chose)), 0)
        self._just_picked = self._has_picked = False
        self._places_by_row: dict[int, int] = {}
        super().__init__(controller, dice=len(self._rolls))
        if not self._story and isinstance(self.stop, Facing):
            self._place = self.stop.suggested

    @property
    def run(self) -> Campaign:
        """The campaign to show: the earlier one while dice fall, so as to give nothing away."""
        return self._before if self.rolling else self.controller.state

    @property
    def _places(self) -> range:
        return range(len(self._event.choices))

    def _refusal(self, place: int) -> str | None:
        return self.stop.refusal(an.Choose(place))

    def _label(self, place: int) -> Line:
        return sentences.filled(self._event.choices[place].text, self._cast)

    def body(self, size: Size) -> Sequence[Line]:
        width = min(size.width - 2, _WIDEST)
        head = (
            [*trail_map(self.run, width, self.shell.styles.ascii_only), ()]
            if size.height >= _ROOMY
            else []
        )
        room = Size(width, size.height - len(head))
        rows = self._aftermath(room) if self._story else self._question(room, len(head))
        rows = inset([*head, *rows], (size.width - width) // 2)
        if self.run.road and len(rows) + len(health := self._health(width)) <= size.height:
            rows += inset(health, (size.width - width) // 2)
        spare = Size(size.width, size.height - len(rows))
        return [*rows, *land_map.in_spare_room(self.run, spare, self.shell.styles.ascii_only)]

    def _health(self, width: int) -> list[Line]:
        party = (line(name_of(p), " ", hearts(self.run, p)) for p in condition.party(self.run))
        return [(), *folded([line("  ", text.joined(party))], width)]

    def _tale(self, width: int) -> list[Line]:
        return framed(self._event.name, [sentences.filled(self._event.text, self._cast)], width)

    def _question(self, room: Size, top: int) -> Sequence[Line]:
        """The tale and its choices. A short screen loses the gaps, then others' details."""
        tale = self._tale(room.width) + self._subject(room.width)
        blocks = [self._choice(place, room.width) for place in self._places]
        spare = room.height - len(tale) - sum(map(len, blocks))
        gaps = len(blocks) if spare >= len(blocks) else 1 if spare > 0 else 0
        if spare < 0:
            blocks = [b if n == self._place else b[:1] for n, b in enumerate(blocks)]
            if self._just_picked:
                self.scroll_to(len(tale) + self._place + len(blocks[self._place]) - room.height)
        rows, owners = tale, dict[int, int]()
        for place, block in enumerate(blocks):
            rows += [()] if place < gaps else []
            owners |= dict.fromkeys(range(len(rows), len(rows) + len(block)), place)
            rows += block
        shown = self.scrolled(rows, room.height)
        self._places_by_row = {top + row - self._top: place for row, place in owners.items()}
        return shown

    def _subject(self, width: int) -> list[Line]:
        """Who the Deputy of the tale is, since a choice may turn on it."""
        content, deputy = self.run.content, self.run.pioneers[self._encounter.deputy]
        if "{deputy}" not in self._event.text:
            return []
        facts = [
            sentences.calling(content, deputy),
            text.counted(deputy.record.jobs, "job"),
            text.counted(deputy.record.nixes, "Nix", "Nixes"),
            *(content.injury[each].name for each in deputy.injuries),
        ]
        about = Span(f": {', '.join(facts)}", "dim")
        return folded([line("  ", sentences.short(self._cast["deputy"]), about)], width)

    def _choice(self, place: int, width: int) -> list[Line]:
        chosen, refusal = place == self._place, self._refusal(place)
        number = line("► " if chosen else "  ", Span(f"{place + 1} ", "key"))
        label = text.under("dim" if refusal else "strong", self._label(place))
        rows = beside([number], text.width_of(number), folded([label], width - 4))
        rows = [text.over("chosen", text.fit(row, width)) for row in rows] if chosen else rows
        details = list(consequences.foretold(self.run, self._event.choices[place].effects))
        if refusal:
            closed = line(Span(f"Closed. {refusal}", "warning"))
            details = [closed, *(text.over("dim", each) for each in details)]
        return rows + inset(folded(details, width - 6), 6)

    def _aftermath(self, room: Size) -> Sequence[Line]:
        rows = folded([line("► ", text.under("strong", self._label(self._place)))], room.width)
        rows += [(), *self._die(room.width), ()] if self._rolls else [()]
        news = [] if self.rolling else self._news(room.width)
        tale = [*self._tale(room.width), ()]
        # Measured against the whole news, so that nothing jumps when the die lands.
        fits = len(tale) + len(rows) + len(self._news(room.width)) <= room.height
        head = tale if fits else [text.rule(self._event.name, room.width)]
        return self.scrolled([*head, *rows, *news], room.height)

    def _die(self, width: int) -> list[Line]:
        roll = self._rolls[self.in_hand]
        assert roll.target_number is not None
        passed = roll.faces[0] <= roll.target_number
        odds = text.chance(Fraction(roll.target_number, roll.sides))
        about = [(), line(f"It takes {roll.target_number} or less: ", odds, "."), ()]
        about += [log.sentence(self._before, each) for each in self._rolls[: self.landed]]
        die = self.die(roll.faces[0], "good" if passed else "bad")
        return beside(die, dice_art.WIDTH + 1, folded(about, width - dice_art.WIDTH - 1))

    def _news(self, width: int) -> list[Line]:
        told = [log.sentence(*each) for each in self._story if isinstance(each[1], ev.Told)]
        tale = framed("", [text.joined(told, " ")], width) if told else []
        changes = [line("  • ", each) for each in changes_of(self._story)]
        return tale + folded(changes or [line(Span("  Nothing changes.", "dim"))], width)

    def hints(self) -> Sequence[tuple[str, str]]:
        if self._story:
            return self.reading_hints("ride on")
        paging = [("PgUp PgDn", meaning) for _, meaning in self.scroll_hints()]
        return [(f"↑↓ 1-{len(self._places)}", "pick"), ("Enter", "choose"), *paging]

    def handle(self, key: str) -> bool:
        if self._story:
            return self._handle_aftermath(key)
        numbers = {str(place + 1): place for place in self._places}
        self._just_picked = key in (*keys.UP, *keys.DOWN, *numbers)
        self._has_picked |= self._just_picked
        if key in keys.UP + keys.DOWN:
            self._place = (self._place + (1 if key in keys.DOWN else -1)) % len(self._places)
        elif key in numbers:
            self._place = numbers[key]
        elif key == "enter":
            self._choose()
        else:
            return self.scroll(key)
        return True

    def point(self, x: int, y: int) -> None:
        place = self._places_by_row.get(y)
        if place == self._place:
            self._choose()
        elif place is not None:
            self._place = place
            self._just_picked = self._has_picked = True

    def _handle_aftermath(self, key: str) -> bool:
        if self.read_on(key):
            return True
        if key == "enter":
            self.answer(an.Onward())
        return key == "enter"

    def _choose(self) -> None:
        answer = an.Choose(self._place)
        choice = self._event.choices[self._place]
        take, is_open = partial(self.answer, answer), not self._refusal(self._place)
        if is_open and may_lose_deputy(choice):
            about = line("This can cost you ", sentences.short(self._cast["deputy"]), " for good.")
            self.confirm("Lose a Deputy?", [about], "Go through with it", take)
        elif is_open and spends(choice) and not self._has_picked:
            # An event comes unasked, so the Enter may have been meant for the page before.
            terms = list(consequences.foretold(self.run, choice.effects))
            self.confirm("Pay the price?", [self._label(self._place), *terms], "Pay it", take)
        else:
            take()


def changes_of(story: Sequence[tuple[Campaign, Event]]) -> list[Line]:
    """The changes that a choice made, in words."""
    return log.together(
        (before, event)
        for before, event in story
        if isinstance(event, ev.CampaignEvent) and not isinstance(event, ev.Chose | ev.Told)
    )
