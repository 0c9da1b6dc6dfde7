"""Setting up a campaign in every detail."""

from collections.abc import Iterator, Sequence
from functools import partial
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
from saves.games.session import fresh_seed
from saves.player import hall
from tui.frontier import cards
from tui.frontier.force_picker import ForcePicker
from tui.menus.launch import start_campaign
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput, ask_seed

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
        length = next(iter(self._lengths[::-1] if self._earlier else self._lengths), None)
        self._options = CampaignOptions(0, length=length)
        self._seed: int | None = None
        self._foundings = [
            new_campaign.ready_founding(content, seat) for seat in range(arranging.MOST_PLAYERS)
        ]
        self._picker = ForcePicker(self, content)

    def items(self) -> Sequence[Item]:
        options, seats = self._options, range(self._options.players)
        mercy, about_mercy = _MERCY[options.forgiving]
        return [
            Item("Set out", self._set_out, about=list(self._outlook())),
            Item("The trail"),
            *self._length_item(),
            self._level_item(),
            Item(
                "Mercy",
                adjust=partial(self._cycle, "forgiving", list(_MERCY)),
                value=mercy,
                about=[about_mercy],
            ),
            Item(
                "Seed",
                lambda: ask_seed(self.shell, self._seed, partial(setattr, self, "_seed")),
                value="roll for it" if self._seed is None else str(self._seed),
                about=["Whoever types the same seed meets the same jobs, and the same dice."],
            ),
            Item(
                "Players",
                adjust=partial(self._cycle, "players", range(1, arranging.MOST_PLAYERS + 1)),
                value=str(options.players),
                about=["Two players share the keyboard and the camp, with a Posse and purse each."],
            ),
            *(item for seat in seats for item in self._founding_items(seat)),
            *self._picker.tidying(),
        ]

    def _cycle(self, option: str, values: Sequence[Any], step: int) -> None:
        value = cycled(values, getattr(self._options, option), step)
        self._options = evolve(self._options, **{option: value})

    def _length_item(self) -> Iterator[Item]:
        if self._options.length:
            trail = self._content.trail[self._options.length]
            adjust = partial(self._cycle, "length", self._lengths)
            yield Item("Length", adjust=adjust, value=trail.name, about=list(cards.heading(trail)))

    def _level_item(self) -> Item:
        levels, level = list(self._content.level.values()), self._options.level
        highest = new_campaign.highest_level(self._content, self._earlier)
        about = [line("Each harder level is opened by a win at the one before."), ()]
        for number, each in enumerate(levels, start=1):
            row = line(Span(f"{number} {each.name}", "strong"), ": ", each.text)
            about.append(row if number <= highest else text.over("dim", line(row, " (locked)")))
        value = f"{level} {levels[level - 1].name}" if level else "as written"
        adjust = partial(self._cycle, "level", range(highest + 1))
        return Item("Level", adjust=adjust, value=value, about=about)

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

        def cycle(part: str, values: Sequence[str], step: int) -> None:
            self._change(seat, **{part: cycled(values, getattr(founding, part), step)})

        yield Item(f"Player {seat + 1}" if self._options.players > 1 else "Who rides")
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
            adjust = partial(cycle, "backstory", list(content.backstory))
            about = list(cards.backstory(content, story))
            yield Item("Backstory", adjust=adjust, value=story.name, about=about)
        if founding.kit:
            adjust = partial(cycle, "kit", new_campaign.kits(content, self._earned))
            value = content.starting_kit[founding.kit].name
            yield Item("Kit", adjust=adjust, value=value, about=list(self._kit_card(founding.kit)))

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

    def _outlook(self) -> Iterator[Line]:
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
            seed = fresh_seed() if self._seed is None else self._seed
            self.close()
            options = evolve(self._options, seed=seed, forces=tuple(self._riding()))
            start_campaign(self.shell, RULEBOOK, options)
