"""The table from an effect's class to the rule that carries it out."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from engine.kernel.rules import Rule, Table

S = TypeVar("S")
Scope = TypeVar("Scope")
Figure = TypeVar("Figure")
E = TypeVar("E")


class EffectRules(Generic[S, Scope, Figure]):
    """One rulebook's rules for its effects. The rulebook's own `Scope` says who is who."""

    def __init__(self, subjects: Callable[[Table[S], Any, Scope], Iterable[Figure]]) -> None:
        """`subjects` gives the figures that an effect falls on.

        Each is taken only when the rule is done with the last, so a generator can read it afresh.
        """
        self._subjects = subjects
        self._rules: dict[type, Callable[[Table[S], Any, Scope], Rule[None]]] = {}

    def __contains__(self, kind: type) -> bool:
        return kind in self._rules

    def once(
        self, rule: Callable[[Table[S], E, Scope], Rule[None]]
    ) -> Callable[[Table[S], E, Scope], Rule[None]]:
        """Have a rule carry out the kind of effect that its `effect` is annotated with."""
        self._rules[rule.__annotations__["effect"]] = rule
        return rule

    def on_figure(
        self, rule: Callable[[Table[S], E, Scope, Figure], Rule[None]]
    ) -> Callable[[Table[S], E, Scope, Figure], Rule[None]]:
        """Like `once`, but the rule is run for each figure that the effect falls on, if any."""

        def on_subjects(table: Table[S], effect: E, scope: Scope) -> Rule[None]:
            for figure in self._subjects(table, effect, scope):
                yield from rule(table, effect, scope, figure)

        self._rules[rule.__annotations__["effect"]] = on_subjects
        return rule

    def perform(self, table: Table[S], effect: object, scope: Scope) -> Rule[None]:
        return self._rules[type(effect)](table, effect, scope)
