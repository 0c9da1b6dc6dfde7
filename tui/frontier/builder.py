"""Making a Marshal and mustering a Posse."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from attrs import evolve

from engine.frontier import recruiting
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Posse, Rank, Recruit
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.marks import name_fault
from saves.games.session import fresh_seed
from tui.frontier import cards
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput

_STEPS = {2: "Upbringing", 3: "Best skill", 4: "Next best", 5: "Outfit"}


class Builder(ListPage):
    """The page on which a Posse is built.

    `use` takes the finished Posse. `keep` stores it as a favourite, and says how that went.
    """

    title = "Posse"
    width = 42

    def __init__(
        self,
        shell: Shell,
        content: Content,
        posse: Posse,
        rep: int,
        use: Callable[[Posse], None],
        keep: Callable[[Posse], str],
    ) -> None:
        super().__init__(shell)
        self.posse = posse
        self._content = content
        self._rep = rep
        self._use = use
        self._keep = keep

    def close(self) -> None:
        """Close, and keep the work. An illegal Posse is refused when it rides out."""
        super().close()
        self._use(self.posse)

    def status(self) -> Sequence[Line]:
        content, action_points = self._content, recruiting.action_points(self._rep)
        cost = recruiting.cost(content, self.posse)
        faults = [
            line(Span(each, "bad")) for each in recruiting.faults(content, self.posse, self._rep)
        ]
        coin = line(
            Span(f"{cost} of {action_points} Coin spent", "moxie"),
            Span(f" at Rep {self._rep}", "dim"),
        )
        return [*faults[:2], coin]

    def hints(self) -> Sequence[tuple[str, str]]:
        deputy = self._deputy_chosen() is not None
        extra = [("Enter", "rename"), ("+/-", "rank")] if deputy else []
        usual = [hint for hint in super().hints()[:-1] if not (deputy and hint[0] == "Enter")]
        return [*usual, *extra, ("Esc", "done")]

    def _deputy_chosen(self) -> int | None:
        place = self.chooser.place - len(list(self._marshal_items())) - 1
        return place if 0 <= place < len(self.posse.deputies) else None

    def press(self, key: str) -> None:
        if key in "+=-_" and (place := self._deputy_chosen()) is not None:
            ranks = get_args(Rank)
            rank = ranks.index(self.posse.deputies[place].rank) + (1 if key in "+=" else -1)
            self._change_deputy(place, rank=ranks[max(0, min(rank, len(ranks) - 1))])
        else:
            super().press(key)

    def items(self) -> Sequence[Item]:
        whole = list(cards.posse(self._content, self.posse))
        return [
            *self._marshal_items(),
            Item("Deputies"),
            *(self._deputy_item(place, each) for place, each in enumerate(self.posse.deputies)),
            Item(""),
            Item("Roll the Perk and the Deputies", self._roll, about=whole),
            Item("Keep as a favourite", self._keep_it, about=whole),
            Item("Done", self.close, about=whole),
        ]

    def _roll(self) -> None:
        stream, content = Stream(key_from_seed(fresh_seed()), "muster"), self._content
        marshal = recruiting.rolled_perk(content, self.posse.marshal, stream)
        self.posse = evolve(
            recruiting.rolled_deputies(content, self.posse, stream), marshal=marshal
        )

    def _keep_it(self) -> None:
        self.notice = self._keep(self.posse)

    def _renaming(self, title: str, name: str, change: Callable[..., None]) -> Callable[[], None]:
        def accept(new: str) -> str | None:
            if fault := name_fault(new):
                return fault
            change(name=new)
            return None

        return lambda: self.shell.open(TextInput(self.shell, title, accept, name))

    def _change_posse(self, **changes: Any) -> None:
        self.posse = evolve(self.posse, **changes)

    def _change_marshal(self, **changes: Any) -> None:
        self._change_posse(marshal=evolve(self.posse.marshal, **changes))

    def _change_deputy(self, place: int, **changes: Any) -> None:
        deputies = list(self.posse.deputies)
        deputies[place] = evolve(deputies[place], **changes)
        self._change_posse(deputies=tuple(deputies))

    def _marshal_items(self) -> Iterator[Item]:
        content, posse, marshal = self._content, self.posse, self.posse.marshal
        card = list(cards.marshal(content, marshal))
        rename = self._renaming("The Posse's name", posse.name, self._change_posse)
        yield Item("Name", rename, value=posse.name, about=list(cards.posse(content, posse)))
        yield Item("Marshal")
        rename = self._renaming("The Marshal's name", marshal.name, self._change_marshal)
        yield Item("Name", rename, value=marshal.name, about=card)
        for place, name in enumerate(marshal.training):
            chosen = content.training[name]
            options = [
                other for other, each in content.training.items() if each.step == chosen.step
            ]
            if len(options) > 1:
                train = partial(self._train, place, options)
                about = [
                    line(Span(f"{chosen.name}: ", "strong"), cards.gain(chosen.gain)),
                    (),
                    *card,
                ]
                label = _STEPS.get(chosen.step, f"Step {chosen.step}")
                yield Item(label, adjust=train, value=chosen.name, about=about)
        perk = content.perk[marshal.perks[0]].name if marshal.perks else "none"
        yield Item("Perk", adjust=self._pick_perk, value=perk, about=card)
        for place, name in enumerate(self._carried()):
            item = content.weapon.get(name) or content.gear[name]
            about = [line(item.text), (), *card]
            yield Item(
                "Support" if place else "Weapon",
                adjust=partial(self._equip, place),
                value=item.name,
                about=about,
            )

    def _train(self, place: int, options: list[str], step: int) -> None:
        training = list(self.posse.marshal.training)
        training[place] = cycled(options, training[place], step)
        self._change_marshal(training=tuple(training))

    def _pick_perk(self, step: int) -> None:
        options = [*((name,) for name in recruiting.tagged(self._content.perk, "starting")), ()]
        self._change_marshal(perks=cycled(options, self.posse.marshal.perks, step))

    def _carried(self) -> list[str]:
        """The primary weapon, then the support gear, in an order that does not jump about."""
        marshal, content = self.posse.marshal, self._content
        held = [*marshal.weapons, *marshal.gear]
        if sorted(self._slots) != sorted(held):
            primaries = recruiting.tagged(content.weapon, "primary")
            self._slots = sorted(held, key=lambda name: name not in primaries)
        return list(self._slots)

    _slots: Sequence[str] = ()

    def _equip(self, place: int, step: int) -> None:
        content, carried = self._content, self._carried()
        tag = "support" if place else "primary"
        offered: Iterable[str] = (
            *recruiting.tagged(content.weapon, tag),
            *recruiting.tagged(content.gear, tag),
        )
        options = [name for name in offered if name == carried[place] or name not in carried]
        carried[place] = cycled(options, carried[place], step)
        self._slots = carried
        weapons = tuple(name for name in carried if name in content.weapon)
        self._change_marshal(weapons=weapons, gear=tuple(n for n in carried if n not in weapons))

    def _deputy_item(self, place: int, recruit: Recruit) -> Item:
        content, change = self._content, partial(self._change_deputy, place)
        options = [name for name, deputy in content.deputy.items() if deputy.grade != "legend"]
        deputy = content.deputy[recruit.discipline]
        rank = Span({"regular": "", "veteran": " Vet.", "elite": " Elite"}[recruit.rank], "moxie")
        return Item(
            text.fit(line(recruit.name), 12),
            self._renaming("The Deputy's name", recruit.name, change),
            lambda step: change(discipline=cycled(options, recruit.discipline, step)),
            value=line(deputy.name, rank),
            about=list(cards.deputy(content, deputy, recruit.rank)),
        )
