"""The page for any of a campaign's decisions: its answers as a list, in folders, with a card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from engine.kernel.decisions import Answer, Seat
from engine.skirmish.campaign.decisions import Listed, Onward, Take
from tui.battle.dialogs import concession
from tui.campaign.controller import CampaignController
from tui.skirmish.campaign import story
from tui.skirmish.campaign.campaign_text import CampaignText, Card, Folder, Row, entry_card
from tui.skirmish.campaign.records import CampaignPage
from tui.skirmish.campaign.story import Run
from tui.skirmish.forms import Draft
from tui.toolkit import keys, text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.text import Line, Part, Span, line

_BRIEF = 3
_GLIMPSED = 12


class _Level(NamedTuple):
    """A folder that is open, and the row that it was opened from."""

    name: str
    place: int


class DecisionPage(CampaignPage):
    def __init__(self, controller: CampaignController[Run], view: CampaignText[Any]) -> None:
        super().__init__(controller, view)
        self._path: list[_Level] = []
        self._read_decision()

    def _read_decision(self) -> None:
        decision, run = self.controller.decision, self.controller.state
        assert isinstance(decision, Listed)
        self.decision = decision
        if decision.subject == "scenario":
            self._heading, self._asked = "The next game", list[Part](["Choose its scenario."])
        else:
            self._heading, asked = self.view.question(run, decision)
            self._asked = list(asked)
        self._rows = {answer: self._row(answer) for answer in decision.offers}
        self._lay_out()

    def _row(self, answer: Answer) -> Row:
        run = self.controller.state
        if self.decision.subject == "scenario" and isinstance(answer, Take):
            scenario = run.content.scenario[answer.entry]
            return Row(scenario.name, partial(entry_card, scenario))
        return self.view.row(run, self.decision, answer)

    def _lay_out(self) -> None:
        """Make the rows of the open folder, or of the one above if it has been emptied."""
        while not (listed := list(self._listed())):
            self.chooser.go_to(self._path.pop().place)
        if self._path:
            listed.append(Item("Back", self._go_up))
        else:
            onward = self._rows.get(Onward())
            listed.sort(key=lambda each: each.key == "e", reverse=bool(onward and onward.leads))
            listed += self.records(self.decision.seat)
        if self.controller.can_undo():
            listed.append(Item("Undo", self._undo, about=["As far as the last roll."], key="z"))
        if not self._path and self.controller.may_concede():
            about = ["Give up the whole campaign, on anyone's turn."]
            listed.append(Item("Concede", self._ask_to_concede, about=about, key="Q"))
        self._items = listed
        self.title = self._path[-1].name if self._path else self._heading
        self.card_title = story.side_name(self.controller.state, self.decision.seat)

    def _listed(self) -> Iterator[Item]:
        depth, seen = len(self._path), set[str]()
        # Inside a folder, any others come first.
        rows = sorted(self._rows.items(), key=lambda each: 0 < depth == len(each[1].within))
        for answer, row in rows:
            if [each.name for each in row.within[:depth]] != [each.name for each in self._path]:
                continue
            if len(row.within) == depth:
                yield self._item(answer, row)
            elif (folder := row.within[depth]).name not in seen:
                seen.add(folder.name)
                card = self._with_question(partial(self._folder_card, row.within[: depth + 1]))
                yield Item(
                    folder.name, partial(self._go_into, folder), value=folder.value, card=card
                )

    def _folder_card(self, path: Sequence[Folder]) -> Iterator[Part]:
        """A folder's own card and, if that is brief, the first of its rows."""
        depth, names = len(path), [each.name for each in path]
        inside: dict[Line, None] = {}
        for row in self._rows.values():
            if [each.name for each in row.within[:depth]] == names:
                label, _, value = row.within[depth] if len(row.within) > depth else row[:3]
                inside[text.joined([label, text.under("dim", line(value))], ": ")] = None
        own = list(path[-1].card())
        yield from own
        if len(own) <= _BRIEF:
            yield from ((), *list(inside)[:_GLIMPSED])
            yield (
                Span(f"and {len(inside) - _GLIMPSED} more", "dim")
                if len(inside) > _GLIMPSED
                else ""
            )

    def _item(self, answer: Answer, row: Row) -> Item:
        barred, key = self.decision.offers[answer], "e" if answer == Onward() else ""
        act = self._fit if type(answer) in self.decision.judged else self._give
        value = row.value or ("barred" if barred else "")
        reason: list[Part] = [Span(barred, "bad"), ""] if barred else []
        setting_off = bool(key) and self.decision.subject == self.controller.state.stage
        sides = self._line_up if setting_off else tuple
        card = self._with_question(lambda: [*reason, *row.card(), *sides()])
        return Item(
            row.label, partial(act, answer), value=value, refusal=barred, key=key, card=card
        )

    def _line_up(self) -> Iterator[Part]:
        run = self.controller.state
        for seat in run.seats:
            yield from ((), text.joined([story.side(run, seat), self.view.purse(run, seat)]))
            for name, _, value in self.view.roster(run, seat):
                yield line("  ", name, ": ", text.under("dim", line(value)))

    def _with_question(self, card: Card) -> Callable[[int], Iterable[Part]]:
        asked = [*self._asked, ""] if self._asked and not self._path else []
        return lambda _: [*asked, *card()]

    def items(self) -> Sequence[Item]:
        return self._items

    def intro(self) -> Sequence[Line]:
        return [*self.status(), *map(line, () if self._path else self._asked)]

    def status(self) -> Sequence[Line]:
        run, seat = self.controller.state, self.decision.seat
        waiting = [line(Span("Waiting for ", "warning"), story.side(run, seat))]
        whose = Span(story.side_name(run, seat) if run.setup.people > 1 else "", "strong")
        purse = text.joined([whose, self.view.purse(run, seat)])
        return [*waiting, purse] if self.controller.is_waiting else [purse]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [*super().hints()[:-1], ("Esc", "back" if self._path else "leave")]

    def press(self, key: str) -> None:
        if key == "z":
            self._undo()
        elif key in (*keys.BACK, "q"):
            self.notice = ""
            (self._go_up if self._path else self._ask_to_leave)()
        else:
            super().press(key)

    def _ask_to_leave(self) -> None:
        items = [Item("Stay", lambda: None), Item("Leave", self.close)]
        self.shell.open(
            Dialog(self.shell, "Leave the campaign?", items, [line("It is saved."), ()])
        )

    def _ask_to_concede(self) -> None:
        def concede(seat: Seat) -> None:
            self.notice = self.controller.concede(seat)

        run = self.controller.state
        sides = {seat: story.side_name(run, seat) for seat in self.controller.may_concede()}
        self.shell.open(concession(self.shell, sides, concede, "campaign"))

    def _go_into(self, folder: Folder) -> None:
        self._path.append(_Level(folder.name, self.chooser.place))
        self.chooser.go_to(0)
        self._lay_out()

    def _go_up(self) -> None:
        self.chooser.go_to(self._path.pop().place)
        self._lay_out()

    def _fit(self, answer: Answer) -> None:
        self.shell.open(_Fitting(self, answer, self._give))

    def _give(self, answer: Answer) -> None:
        self._after(self.controller.answer(answer))

    def _undo(self) -> None:
        refusal = self.controller.undo()
        self._after(refusal)
        self.notice = refusal or "Undone."

    def _after(self, refusal: str) -> None:
        """Follow an answer or an undo. If the same question is asked, the page stays as it is."""
        self.notice, now = refusal, self.controller.decision
        if refusal or self not in self.shell.pages:
            return
        if isinstance(now, Listed) and _question_of(now) == _question_of(self.decision):
            self._read_decision()
            self.tell_news()
        else:
            self.controller.turn_page()


def _question_of(decision: Listed) -> object:
    return decision.seat, decision.subject, decision.place, len(decision.run.chapters)


class _Fitting(ListPage):
    """An answer that can be altered before it is given, with the builder's own rows."""

    widens = True

    def __init__(
        self, parent: DecisionPage, answer: Answer, give: Callable[[Answer], None]
    ) -> None:
        super().__init__(parent.shell)
        self.title = "Make it your own"
        self.answer = answer
        self._parent = parent
        self._give = give

    def _card(self) -> Iterable[Part]:
        parent = self._parent
        return parent.view.row(parent.controller.state, parent.decision, self.answer).card()

    def items(self) -> Sequence[Item]:
        draft = Draft(lambda: self.answer, partial(setattr, self, "answer"), self)
        whole, refusal = list(self._card()), self._parent.decision.refusal(self.answer)
        rows = self._parent.view.fitting(self._parent.controller.state, draft)
        return [
            Item(
                "Sign", self._sign, value="barred" if refusal else "", about=whole, refusal=refusal
            ),
            *(evolve(row, about=row.about or whole) for row in rows),
        ]

    def status(self) -> Sequence[Line]:
        refusal = self._parent.decision.refusal(self.answer)
        return [*([line(Span(refusal, "bad"))] if refusal else []), *self._parent.status()]

    def _sign(self) -> None:
        self.close()
        self._give(self.answer)
