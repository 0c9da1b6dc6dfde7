"""Setting up a campaign in every detail."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from engine.frontier import arranging
from engine.frontier.campaign import new_campaign
from engine.frontier.campaign.state import Founding, Ware
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import Seat
from engine.kernel.marks import name_fault
from saves.player import hall
from tui.frontier import cards
from tui.frontier.setup_page import PossePicker
from tui.menus.launch import start_campaign
from tui.pages.setup_rows import SeedRow, cycling_row
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Part, Span, line
from tui.toolkit.text_input import TextInput

_MERCY = {
    False: ("permadeath", "What happens stands. A failed job is failed."),
    True: ("forgiving", "A failed job can be tried again. The chronicle will say so."),
}


class CampaignSetupPage(ListPage):
    title = "Set up a campaign"

    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self._content = content
        self._earlier = [entry.fame for entry in hall.load(shell.home, RULEBOOK.id)]
        self._earned = new_campaign.unlocks(content, self._earlier)
        self._lengths = new_campaign.lengths(content)
        length = next(iter(self._lengths), None)
        self._options = CampaignOptions(0, length=length)
        self._seed = SeedRow(shell)
        self._foundings = [
            new_campaign.ready_founding(content, seat) for seat in range(arranging.MOST_PLAYERS)
        ]
        self._picker = PossePicker(self, content)

    def items(self) -> Sequence[Item]:
        options, seats = self._options, range(self._options.players)
        mercy, about_mercy = _MERCY[options.forgiving]
        return [
            Item("Set out", self._set_out, about=list(self._outlook())),
            Item("The trail"),
            *self._length_item(),
            self._level_item(),
            self._option_row("forgiving", "Mercy", list(_MERCY), [about_mercy], mercy),
            self._seed.item("Whoever types the same seed meets the same jobs, and the same dice."),
            self._option_row(
                "players",
                "Players",
                range(1, arranging.MOST_PLAYERS + 1),
                ["Two players share the keyboard and the camp, with a Posse and purse each."],
            ),
            *(item for seat in seats for item in self._founding_items(seat)),
            *self._picker.forget_rows(),
        ]

    def _option_row(
        self,
        option: str,
        label: str,
        values: Sequence[Any],
        about: Iterable[Part],
        shown: str | None = None,
    ) -> Item:
        def use(value: Any) -> None:
            self._options = evolve(self._options, **{option: value})

        return cycling_row(label, values, getattr(self._options, option), use, about, shown)

    def _length_item(self) -> Iterator[Item]:
        if self._options.length:
            trail = self._content.trail[self._options.length]
            about = cards.heading(trail)
            yield self._option_row("length", "Length", self._lengths, about, trail.name)

    def _level_item(self) -> Item:
        levels, level = list(self._content.level.values()), self._options.level
        highest = new_campaign.highest_level(self._content, self._earlier)
        about = [line("Each harder level is opened by a win at the one before."), ()]
        for number, each in enumerate(levels, start=1):
            row = line(Span(f"{number} {each.name}", "strong"), ": ", each.text)
            about.append(row if number <= highest else text.over("dim", line(row, " (locked)")))
        value = f"{level} {levels[level - 1].name}" if level else "as written"
        return self._option_row("level", "Level", range(highest + 1), about, value)

    def _change(self, seat: Seat, **changes: Any) -> None:
        self._foundings[seat] = evolve(self._foundings[seat], **changes)

    def _founding_items(self, seat: Seat) -> Iterator[Item]:
        content, founding = self._content, self._foundings[seat]
        marshal, ready = founding.posse.marshal, arranging.ready_posse(content, seat, rep=0)

        def use(posse: Posse | None) -> None:
            self._change(seat, posse=posse or ready)

        def rename(name: str) -> str | None:
            if not (fault := name_fault(name)):
                use(evolve(founding.posse, marshal=evolve(marshal, name=name)))
            return fault

        yield Item(f"Player {seat + 1}" if self._options.players > 1 else "Who rides")
        if self._drafts:
            yield from self._kit_item(seat)
            return
        yield self._picker.item("Posse", seat, founding.posse, 0, use)
        yield Item(
            "Marshal",
            lambda: self.shell.open(
                TextInput(self.shell, "The Marshal's name", rename, marshal.name)
            ),
            value=marshal.name,
            about=[*cards.marshal(content, marshal), (), "Training and arms are under Posse."],
        )
        if founding.backstory:
            story = content.backstory[founding.backstory]
            yield cycling_row(
                "Backstory",
                list(content.backstory),
                founding.backstory,
                lambda name: self._change(seat, backstory=name),
                cards.backstory(content, story),
                story.name,
            )
        yield from self._kit_item(seat)

    def _kit_item(self, seat: Seat) -> Iterator[Item]:
        content, founding = self._content, self._foundings[seat]
        if founding.kit:
            yield cycling_row(
                "Kit",
                new_campaign.kits(content, self._earned),
                founding.kit,
                lambda name: self._change(seat, kit=name),
                self._kit_card(founding.kit),
                content.starting_kit[founding.kit].name,
            )

    def _kit_card(self, name: str) -> Iterator[Line]:
        content, kit = self._content, self._content.starting_kit[name]
        yield from cards.heading(kit, f"{kit.coin} Coin")
        for ware in Ware.listed(kit.weapons, kit.gear):
            yield cards.fact(ware.entry(content).name, ware.entry(content).text)
        if locked := len(content.starting_kit) - len(new_campaign.kits(content, self._earned)):
            yield ()
            yield line(Span(f"{locked} more can be unlocked: see the hall of fame.", "dim"))

    def _riding(self) -> list[Founding]:
        return self._foundings[: self._options.players]

    @property
    def _drafts(self) -> bool:
        trail = self._content.trail.get(self._options.length or "")
        return bool(trail and trail.draft)

    def _outlook(self) -> Iterator[Line]:
        if self._drafts:
            yield line("The Marshal and Deputies are drafted as you set out.")
            return
        for founding in self._riding():
            yield from cards.posse(self._content, founding.posse)
            yield ()

    def status(self) -> Sequence[Line]:
        content, earned = self._content, self._earned
        faults = (
            f
            for each in self._riding()
            for f in new_campaign.founding_faults(content, each, earned)
        )
        return [line(Span(fault, "bad")) for fault in faults][:2]

    def _set_out(self) -> None:
        if not self.status():
            seed = self._seed.pick()
            self.close()
            options = evolve(self._options, seed=seed, forces=tuple(self._riding()))
            start_campaign(self.shell, RULEBOOK, options)
