"""Plain words for what abilities do to an attack."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.frontier.definitions import conditions
from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries import arms
from engine.frontier.queries.strikes import Guard, Strike
from engine.frontier.state import Battle, Figure
from engine.kernel.events import Modifier
from tui.frontier import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_MANNERS: dict[conditions.Manner, str] = {
    "ranged": "a shot",
    "brawl": "a Brawl attack",
    "charge": "a Charge",
    "blast": "a Blast",
    "stray": "a stray shot",
}
_VERBS: dict[conditions.Manner, tuple[str, str]] = {
    "ranged": ("fire", "fires at"),
    "brawl": ("fight", "fights"),
    "charge": ("charge", "charges"),
}
"""What an aimed attack is offered as, and what the log then says of it."""


def verb(manner: conditions.Manner) -> str:
    return _VERBS[manner][0]


def deed(manner: conditions.Manner) -> str:
    """As in "fires at". It is empty for an attack that nobody aims."""
    return _VERBS[manner][1] if manner in _VERBS else ""


def test(attack: conditions.Attack) -> str:
    """As in "the attack is a shot with a pistol weapon"."""
    manner = " or ".join(_MANNERS[each] for each in attack.manner)
    kind = f"{' or '.join(attack.pattern)} {attack.tagged or ''}".strip().replace("_", " ")
    state = " ".join(filter(None, [manner, f"with any {kind} weapon" if kind else ""]))
    return f"the attack is {'not ' if attack.not_ else ''}{state or 'under way'}"


def credit(battle: Battle, rules: Iterable[str]) -> str:
    """The names of some abilities in brackets, to follow what they did."""
    names = ", ".join(words.rule(battle, rule) for rule in rules if rule)
    return f" ({names})" if names else ""


def is_law_of_collisions(battle: Battle, ability: str) -> bool:
    """Whether it is the fight's own rule for collisions, which has no owner to credit."""
    laws = (*battle.adventure.abilities, *battle.stage.abilities)
    return ability in laws and battle.content.ability[ability].when in ("collides", "rammed")


def handling(battle: Battle, figure: Figure, weapon: Weapon) -> Iterator[Line]:
    """What abilities do for a weapon that its dice and odds do not show."""
    if weapon.max_range and (named := arms.changes(battle, figure, weapon, "range")):
        most = arms.max_range(battle, figure, weapon)
        yield line(f"range {most}", credit(battle, (each.rule for each in named)))
    aimed = weapon.shoots and weapon.pattern == "single"
    if aimed and (named := arms.changes(battle, figure, weapon, "safe_strays")):
        yield line("misses spare friends", credit(battle, [named[0].rule]))


class Defence(NamedTuple):
    """One of the things that stand between Hits and Wounds."""

    purpose: str
    words: Line
    modifiers: tuple[Modifier, ...] = ()


def defence(battle: Battle, guard: Guard) -> Iterator[Defence]:
    if dodge := guard.agility:
        named = words.modifiers(battle, dodge.modifiers)
        dodged = text.joined([f"dodged at Agility {dodge.base}", named], ", ")
        yield Defence("dodge", dodged, dodge.modifiers)
    elif battle.figures[guard.target].stunned:
        yield Defence("dodge", line("Stunned, so no Dodge"))
    if guard.lethal > 1 or guard.extra_lethal:
        named = words.modifiers(battle, guard.extra_lethal)
        lethal = text.joined([f"Lethal {guard.lethal}", named], ": ")
        yield Defence("lethal", lethal, guard.extra_lethal)
    if guard.soak:
        yield Defence("soak", line("damage less ", words.soak(battle, guard.soak)), guard.soak)


def on_faces(battle: Battle, strike: Strike, moxie: int, show_odds: bool) -> Iterator[Line]:
    """Each ability that waits on a strike's dice, and the chance that it fires."""
    for each in strike.on_faces:
        name = Span(words.rule(battle, each.ability), "strong")
        chance = line(" ", text.chance(each.chance(strike.dice, moxie), "strong"))
        yield line(name, f" on {' or '.join(map(str, each.faces))}", chance if show_odds else ())
