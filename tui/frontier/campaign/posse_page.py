"""The Posse: who rides, what they carry and what they are called."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Item, Pioneer
from engine.frontier.muster import POSSE_SIZE
from tui.frontier import cards
from tui.frontier.campaign import comparison, issuing
from tui.frontier.campaign.list_scene import ListScene
from tui.frontier.campaign.pioneer_card import hearts, pioneer_card, uses
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.sentences import name_of
from tui.toolkit import keys, menu, text
from tui.toolkit.menu import Shortcut
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput


class PossePage(ListScene):
    title = "The Posse"

    def caption(self) -> str:
        return f"{len(self.run.riders(self.seat))} of {self.run.saddles} ride"

    @property
    def pioneer(self) -> Pioneer | None:
        """The chosen Pioneer, or None if a spare item is chosen."""
        posse, place = self.run.posse(self.seat), self.chooser.place
        return posse[place] if place < len(posse) else None

    def make_items(self) -> Sequence[menu.Item]:
        rows = [self._pioneer_row(each) for each in self.run.posse(self.seat)]
        spares = [self._spare_row(item) for item in self.run.spares(self.seat)]
        return [*rows, menu.Item("Spares"), *spares] if spares else rows

    def _pioneer_row(self, pioneer: Pioneer) -> menu.Item:
        run = self.run
        seat = Span("[x] ", "good") if pioneer.rides else Span("[ ] ", "dim")
        hurt = Span(" +" if pioneer.injuries or pioneer.grave else "", "bad")
        trade = "Marshal" if pioneer.is_marshal else run.content.deputy[pioneer.discipline].name
        tag = Span("laid up", "warning") if pioneer.resting else Span(trade.split()[-1][:11], "dim")
        health = hearts(run, pioneer) if run.road and not pioneer.resting else tag
        verb = "stand down" if pioneer.rides else "saddle"
        return menu.Item(
            line(seat, name_of(pioneer) if pioneer.rides else pioneer.known_as),
            partial(self.answer, an.Saddle(pioneer.id, not pioneer.rides)),
            value=text.joined([hurt, health], " "),
            card=lambda _: pioneer_card(run, pioneer),
            verb="" if pioneer.is_marshal or pioneer.resting else verb,
        )

    def _spare_row(self, item: Item) -> menu.Item:
        run = self.run

        def card(width: int) -> Iterator[Line]:
            yield from comparison.ware_card(run, item.ware, uses(run, item))
            yield ()
            yield from issuing.who_could_use(run, self.seat, item.ware, width, POSSE_SIZE)

        def issue() -> None:
            self.shell.open(
                issuing.Bearers(self, item.ware, lambda who: self.answer(an.Issue(item.id, who)))
            )

        return menu.Item(item.ware.entry(run.content).name, issue, card=card, verb="issue")

    def shortcuts(self) -> list[Shortcut]:
        if (pioneer := self.pioneer) is None:
            return []
        drop = [Shortcut("d", "drop Perk", "drop")] if pioneer.perks else []
        can_heal = not self.stop.refusal(an.Heal(pioneer.id))
        heal = [Shortcut("f", "FRAK heals", "heal")] if can_heal else []
        return [*heal, Shortcut("i", "items", "items"), Shortcut("r", "rename", "rename"), *drop]

    def row_hints(self) -> list[tuple[str, str]]:
        return [*self.verb_hint("Space"), *(each.hint for each in self.shortcuts())]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "pick"), *self.row_hints(), ("Esc", "back")]

    def back(self) -> None:
        self.shell.close(self)

    def handle(self, key: str) -> bool:
        pioneer = self.pioneer
        if key in keys.BACK:
            self.back()
        elif key == " " or (key == "i" and not pioneer):
            self.choose()
        elif key == "i" and pioneer:
            self.shell.open(issuing.Saddlebags(self, pioneer))
        elif key == "f" and pioneer and self.run.road:
            self.answer(an.Heal(pioneer.id))
        elif key == "r" and pioneer:
            rename = partial(self._rename, pioneer)
            self.shell.open(TextInput(self.shell, "A new name", rename, pioneer.name))
        elif key == "d" and pioneer and pioneer.perks:
            ask_which_perk(self, pioneer, "A dropped Perk is gone for good.")
        else:
            return super().handle(key)
        return True

    def _rename(self, pioneer: Pioneer, name: str) -> str:
        return self.controller.answer(an.Rename(pioneer.id, name))


def ask_which_perk(scene: Scene, marshal: Pioneer, why: str, then: an.Choose | None = None) -> None:
    """Ask which Perk to drop, and then give the answer `then`. The default keeps them all."""
    content = scene.run.content

    def drop(perk: str) -> None:
        if scene.answer(an.DropPerk(perk)) and then:
            scene.answer(then)

    items = [menu.Item("Keep them all", lambda: None)]
    for perk in marshal.perks:
        about = [
            text.plain(r).strip() for r in cards.abilities(content, content.perk[perk].abilities)
        ]
        items.append(menu.Item(f"Drop {content.perk[perk].name}", partial(drop, perk), about=about))
    scene.shell.open(menu.Dialog(scene.shell, "Drop a Perk?", items, [line(why), ()]))
