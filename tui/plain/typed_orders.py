"""Typed orders: finding the command and its place, previewing it, and carrying it out."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.board.cells import Cell
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Source
from tui.plain import listing
from tui.plain.listing import Option
from tui.plain.looking import MARK, Field
from tui.presenting.battle import Command, Plan, Prompt
from tui.presenting.bearings import exactly, number_of, point_of, reckon
from tui.presenting.speech import mentions
from tui.presenting.voice import Speaker
from tui.toolkit import text
from tui.toolkit.text import Part

_FILLERS = {"at", "on", "to", "with", "the"}
_MOST_PLACES = 8
_ABOUT_TAB = re.compile(r"\bTab (finds|shows) [^.]*\.")
"""The sentence of a refusal that tells how the screen goes round the targets."""


class _Pending(NamedTuple):
    plan: Callable[[int], Plan]
    boost: int = 0
    source: Source = Source.PERSON
    command: Command | None = None
    cell: Cell | None = None


def _names(command: Command) -> list[list[str]]:
    """The words of each name that a command goes by."""
    return [each.casefold().split() for each in (command.label, command.alias) if each]


def _has_word(command: Command, word: str) -> bool:
    return any(word in name for name in _names(command))


class Ordering:
    """The typed orders of one figure in one decision: its last list, and its waiting order."""

    def __init__(
        self,
        speaker: Speaker,
        field: Field,
        prompt: Prompt,
        answer: Callable[[Plan, Source], None],
    ) -> None:
        self.prompt, self.figure = prompt, field.figure
        self.listed: Sequence[Option] = ()
        """What a bare number chooses from."""
        self._speaker, self._field, self._answer = speaker, field, answer
        self._controls = field.page.controls
        self._pending: _Pending | None = None
        self._last_aimed: tuple[str, Sequence[Option]] = ("", ())

    def _commands(self) -> list[Command]:
        """The figure's commands. One that has two keys is given once."""
        own = reversed(self.prompt.commands(self.figure))
        return list({each.label: each for each in own}.values())[::-1]

    def offer(self, options: Sequence[Option]) -> None:
        self.listed, self._pending = options, None
        self._speaker.say_all(listing.numbered(self._speaker, options))

    def actions(self, typed: str) -> None:
        commands = self._commands()
        usable = [each for each in commands if not each.refusal]
        self.offer([Option(each.label, partial(self._begin, [each], "")) for each in usable])
        if typed:
            self._speaker.say_all(f"{c.label}: {c.refusal}" for c in commands if c.refusal)

    def verb_for(self, typed: str) -> str | None:
        """The verb for a line that starts with a command's name, or with a word of a tool's."""
        words, commands = typed.casefold().split(), self._commands()
        named = [
            (len(name), each.verb)
            for each in commands
            for name in _names(each)
            if words[: len(name)] == name
        ]
        tools = (each for each in commands if each.verb == "use" and _has_word(each, words[0]))
        return max(named)[1] if named else next((each.verb for each in tools), None)

    def give(self, verb: str, typed: str) -> None:
        """The words may name a weapon or the like, and then a place."""
        self._pending = None
        if typed.startswith("and ") and (meant := self.verb_for(f"{verb} {typed}")):
            verb, typed = meant, f"{verb} {typed}"
        words = [word for word in typed.split() if word not in _FILLERS]
        if verb == "end" and words in (["turn"], ["phase"]):
            verb, words = "pass", []
        commands = [c for c in self.prompt.commands(self.figure) if c.verb == verb]
        for word in [each for each in words if len(each) > 2 and not point_of(each)]:
            if named := [c for c in commands if mentions(word, f"{c.label} {c.alias}")]:
                commands = named
                words.remove(word)
        # A name's short words, as in "Patch Up", choose nothing, but are no place either.
        short = {w for w in words if w.isalpha() and len(w) > 1 and not point_of(w)}
        words = [w for w in words if not (w in short and any(_has_word(c, w) for c in commands))]
        if not (usable := [each for each in commands if not each.refusal]):
            raise RefusedError(
                commands[0].refusal if commands else "Not just now. Actions lists what can be done."
            )
        if self._controls.hesitates(usable[0]):
            raise RefusedError("Play has moved on since your last order. Say it again to be sure.")
        if len(words) == 1 and number_of(words[0]) is not None and usable[0].stops:
            heard, options = self._last_aimed
            if heard != verb or len(typed.split()) > 1:
                options = self._aims(usable)
            if option := listing.find(self._speaker, options, words[0]):
                listing.choose(option)
        else:
            self._begin(usable, " ".join(words))

    def _begin(self, commands: Sequence[Command], place: str) -> None:
        first = commands[0]
        if first.stops is None and not place:
            self._aim(first, self._field.origin)
        elif place:
            walks = first.action == "move"
            cell = self._destination(first, place) if walks else self._place(place)
            self._aim(next((c for c in commands if not c.plan(cell, 0).refusal), first), cell)
        elif len(options := self._aims(commands)) == 1:
            listing.choose(options[0])
        else:
            self._last_aimed = first.verb, options
            self.offer(options)
            if not options:
                self._speaker.say("Nowhere stands out. Name a place, such as north 3.")

    def _aims(self, commands: Sequence[Command]) -> list[Option]:
        """Each target comes once for each weapon, or once for a Charge."""
        aims: dict[object, tuple[Command, Cell, Plan]] = {}
        for command in commands:
            stops = command.stops() if command.stops else ()
            for cell in stops[:_MOST_PLACES] if command.action == "move" else stops:
                if not (plan := command.plan(cell, 0)).refusal:
                    ways = {"fire": tuple(plan.answers[-1:]), "charge": ()}
                    key = cell, ways.get(command.verb, command.label)
                    aims.setdefault(key, (command, cell, plan))
        found = aims.values()
        labels = self._field.labels([(at, partial(self._label, at, plan)) for _, at, plan in found])
        return [
            Option(label, partial(self._aim, command, cell))
            for label, (command, cell, _) in zip(labels, found, strict=True)
        ]

    def _label(self, cell: Cell, plan: Plan, where: str) -> Part:
        field = self._field
        if not plan.summary:
            return exactly(field.origin, cell)
        return text.joined([where if cell != field.origin else "", plan.summary])

    def _place(self, typed: str) -> Cell:
        return self._field.place(re.sub(r"^towards? ", "", typed))

    def _destination(self, command: Command, typed: str) -> Cell:
        field = self._field
        if typed == "cover":
            return field.plain.shelter(field.state, self.prompt, self.figure)
        cell = self._place(typed)
        if typed == MARK and field.page.coach.spots and not command.plan(cell, 0).refusal:
            return cell
        if typed.startswith("toward") or (
            not reckon(cell, typed.split()) and field.named_place(typed)
        ):
            return field.plain.toward(field.state, self.prompt, self.figure, cell)
        return cell

    def approach(self, cell: Cell) -> None:
        """Do the obvious thing there if it can be done, and otherwise get nearer."""
        plan = partial(self.prompt.obvious, self.figure, cell)
        moves = [c for c in self._commands() if c.verb == "move"]
        if not moves:
            raise RefusedError("Nobody can go there just now.")
        if plan(0).answers:
            self.propose(plan)
            return
        field = self._field
        try:
            nearer = field.plain.toward(field.state, self.prompt, self.figure, cell)
        except RefusedError as stuck:
            raise RefusedError(moves[0].refusal or plan(0).refusal or str(stuck)) from stuck
        self._aim(moves[0], nearer)

    def _aim(self, command: Command, cell: Cell) -> None:
        plan = command.plan(cell, 0)
        if plan.then and not plan.then.stops:
            raise RefusedError(f"Where to? Say {command.verb} and a name or a way.")
        if plan.then:
            self._speaker.say(plan.then.label, ":")
            self._last_aimed = command.verb, self._aims([plan.then])
            self.offer(self._last_aimed[1])
            return
        aimed = command.stops and command.action != "move"
        order = _Pending(partial(command.plan, cell), command=command, cell=cell)
        if aimed or plan.is_risky or plan.refusal or len(plan.answers) != 1:
            self._preview(order)
        else:
            self._carry_out(order)

    def resume(self) -> None:
        """Have the rest of an order that was cut short wait for Enter, if it can still be done."""
        command, cell, boost = self._controls.command, self._controls.cursor, self._controls.boost
        if command and command.plan(cell, boost).answers:
            self._preview(_Pending(partial(command.plan, cell), boost, command=command, cell=cell))

    def propose(self, plan: Callable[[int], Plan], source: Source = Source.PERSON) -> None:
        self._preview(_Pending(plan, source=source))

    def _preview(self, pending: _Pending) -> None:
        self._pending, plan = None, pending.plan(pending.boost)
        if plan.refusal or not plan.answers:
            way = f'Say "{pending.command.verb}" for a list.' if pending.command else ""
            raise RefusedError(_ABOUT_TAB.sub(way, plan.refusal) or "That would do nothing.")
        self._pending = pending
        self._speaker.say_all(plan.gist or plan.lines, self._field.origin)
        if (forecaster := self._field.page.forecaster()) and forecaster.covers(plan.answers):
            self._speaker.say_all(forecaster.after(plan.answers))
        self._speaker.say_all([plan.warning, f"Enter to {plan.label}"])

    def _waiting(self) -> _Pending:
        if self._pending is None:
            raise RefusedError("No order is waiting. Actions lists what can be done.")
        return self._pending

    def confirm(self) -> None:
        pending, self._pending = self._waiting(), None
        self._carry_out(pending)

    def _carry_out(self, order: _Pending) -> None:
        plan = order.plan(order.boost)
        self._controls.note(plan, order.command, order.cell or self._field.origin, order.boost)
        self._answer(plan, order.source)

    def cancel(self) -> None:
        self._waiting()
        self._pending = None
        self._speaker.say("Never mind.")

    def explain(self) -> None:
        pending = self._waiting()
        self._speaker.say_all(pending.plan(pending.boost).lines, self._field.origin)

    def spend(self, typed: str) -> None:
        pending, name = self._waiting(), self._field.presenter.boost
        most, boost = pending.plan(0).most_boost, number_of(typed or "1")
        if boost is None or boost > most:
            raise RefusedError(
                f"{f'At most {most}' if most else 'No'} {name} can be spent on this."
            )
        self._preview(pending._replace(boost=boost))
