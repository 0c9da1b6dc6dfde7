"""All the kinds of entry that a salvage pack can hold."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.board.mapgen import Symbol
from engine.kernel.marks import Between, Id
from engine.kernel.spelling import Guesses
from engine.salvage.definitions.campaigns import Circuit, LootTable, Upgrade
from engine.salvage.definitions.crews import Background, Creature, Crew, Soldier
from engine.salvage.definitions.scenarios import EventTable, Ground, Scenario, Twist
from engine.salvage.definitions.traits import Attribute, Condition, Gear, Injury, Power
from engine.skirmish import teaching
from engine.skirmish.definitions import Setting


@frozen(kw_only=True)
class Lesson(teaching.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    forces: Annotated[tuple[Crew, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""
    tokens: Mapping[Symbol, Literal["data", "physical"]] = field(factory=dict)
    """The locked loot that each symbol stands for."""

    @property
    def things(self) -> Mapping[str, str]:
        return self.tokens


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        crew="force warband",
        gear="weapon armour armor item equipment artefact",
        creature="monster",
        scenario="mission",
        setting="map",
    )

    attribute: Mapping[Id, Attribute] = field(factory=dict)
    background: Mapping[Id, Background] = field(factory=dict)
    campaign: Mapping[Id, Circuit] = field(factory=dict)
    condition: Mapping[Id, Condition] = field(factory=dict)
    creature: Mapping[Id, Creature] = field(factory=dict)
    crew: Mapping[Id, Crew] = field(factory=dict)
    gear: Mapping[Id, Gear] = field(factory=dict)
    injury: Mapping[Id, Injury] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    loot_table: Mapping[Id, LootTable] = field(factory=dict)
    power: Mapping[Id, Power] = field(factory=dict)
    scenario: Mapping[Id, Scenario] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    soldier: Mapping[Id, Soldier] = field(factory=dict)
    table: Mapping[Id, EventTable] = field(factory=dict)
    terrain: Mapping[Id, Ground] = field(factory=dict)
    twist: Mapping[Id, Twist] = field(factory=dict)
    upgrade: Mapping[Id, Upgrade] = field(factory=dict)
