"""All that a heroes pack can hold."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from engine.heroes.definitions.campaigns import Circuit, Fate
from engine.heroes.definitions.crews import Crew, CrewTrait, Role
from engine.heroes.definitions.kit import CloseWeapon, Gear, GearTable, Gun, Power, Trait
from engine.heroes.definitions.scenarios import Scenario, Terrain
from engine.kernel.marks import Between, Id
from engine.kernel.spelling import Guesses
from engine.skirmish import teaching
from engine.skirmish.definitions import Setting


@frozen(kw_only=True)
class Lesson(teaching.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    forces: Annotated[tuple[Crew, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        crew="force gang squad",
        gun="weapon ranged_weapon grenade",
        close_weapon="melee_weapon",
        gear="equipment item",
        power="psionic spell",
        trait="ability skill",
        scenario="mission",
        setting="map",
    )

    campaign: Mapping[Id, Circuit] = field(factory=dict)
    close_weapon: Mapping[Id, CloseWeapon] = field(factory=dict)
    crew: Mapping[Id, Crew] = field(factory=dict)
    crew_trait: Mapping[Id, CrewTrait] = field(factory=dict)
    fate: Mapping[Id, Fate] = field(factory=dict)
    gear: Mapping[Id, Gear] = field(factory=dict)
    gear_table: Mapping[Id, GearTable] = field(factory=dict)
    gun: Mapping[Id, Gun] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    power: Mapping[Id, Power] = field(factory=dict)
    role: Mapping[Id, Role] = field(factory=dict)
    scenario: Mapping[Id, Scenario] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    terrain: Mapping[Id, Terrain] = field(factory=dict)
    trait: Mapping[Id, Trait] = field(factory=dict)
