"""The pieces of a build: Keepsakes for a whole Posse, and Talents for one Deputy."""

from collections.abc import Iterable, Mapping

from attrs import evolve, field, frozen

from engine.frontier.definitions.ids import Abilities, DeputyId
from engine.frontier.definitions.kit import Ability, Coin, Entry
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.trail import Terms


@frozen(kw_only=True)
class Piece(Entry):
    """What a Keepsake and a Talent have in common."""

    gain: Gain = Gain()
    """Changes to the Profile of each Pioneer who has it."""
    abilities: Abilities = ()
    """What it gives each of them. One with no name takes this name and text."""


@frozen(kw_only=True)
class Keepsake(Piece):
    """Something that bends a rule for a whole Posse: its Marshal and every Deputy."""

    cost: Coin = 0
    """Its price in Coin."""
    terms: Terms = field(factory=Terms)
    """What it changes between battles."""


@frozen(kw_only=True)
class Talent(Piece):
    """Something that a Deputy of one discipline can learn."""

    discipline: DeputyId
    """Who can learn it."""


def with_names(abilities: Mapping[str, Ability], pieces: Iterable[Piece]) -> Mapping[str, Ability]:
    """The abilities, with each nameless one named after the first piece that gives it."""
    named = dict(abilities)
    for piece in pieces:
        for name in piece.abilities:
            if (ability := named.get(name)) and not ability.name:
                named[name] = evolve(ability, name=piece.name, text=ability.text or piece.text)
    return named
