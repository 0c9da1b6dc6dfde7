"""All that a weirdos pack can hold."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.board.mapgen import Symbol
from engine.board.terrain import Terrain
from engine.kernel.marks import Between, Id
from engine.kernel.spelling import Guesses
from engine.skirmish import teaching
from engine.weirdos.definitions.campaigns import Circuit, Quirk
from engine.weirdos.definitions.kit import (
    Ability,
    CloseWeapon,
    Equipment,
    LeaderTrait,
    Power,
    RangedWeapon,
    WarbandTrait,
)
from engine.weirdos.definitions.scenarios import Scenario, Setting
from engine.weirdos.definitions.warbands import Warband

ABILITY_KINDS = (
    "ranged_weapon",
    "close_weapon",
    "equipment",
    "power",
    "leader_trait",
    "warband_trait",
    "quirk",
)


@frozen(kw_only=True)
class Lesson(teaching.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    forces: Annotated[tuple[Warband, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""
    tokens: Mapping[Symbol, Literal["loot", "objective"]] = field(factory=dict)
    """The token that each symbol stands for."""

    @property
    def things(self) -> Mapping[str, str]:
        return self.tokens


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        warband="force army",
        ranged_weapon="weapon gun",
        close_weapon="weapon melee_weapon",
        equipment="gear item",
        power="psychic_power spell",
        leader_trait="trait",
        warband_trait="trait",
        quirk="knack scar",
        scenario="mission",
        setting="map",
    )

    campaign: Mapping[Id, Circuit] = field(factory=dict)
    close_weapon: Mapping[Id, CloseWeapon] = field(factory=dict)
    equipment: Mapping[Id, Equipment] = field(factory=dict)
    leader_trait: Mapping[Id, LeaderTrait] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    power: Mapping[Id, Power] = field(factory=dict)
    quirk: Mapping[Id, Quirk] = field(factory=dict)
    ranged_weapon: Mapping[Id, RangedWeapon] = field(factory=dict)
    scenario: Mapping[Id, Scenario] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    terrain: Mapping[Id, Terrain] = field(factory=dict)
    warband: Mapping[Id, Warband] = field(factory=dict)
    warband_trait: Mapping[Id, WarbandTrait] = field(factory=dict)

    def abilities(self) -> Iterator[tuple[str, str, Ability]]:
        """Each with its kind and id. No two have the same id."""
        for kind in ABILITY_KINDS:
            for name, ability in getattr(self, kind).items():
                yield kind, name, ability
