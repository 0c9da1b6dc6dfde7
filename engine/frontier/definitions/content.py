"""All the content of a game. Each field is a kind, as in `[weapon.revolver]`."""

from collections.abc import Mapping

from attrs import field, frozen

from engine.frontier.definitions.counters import CounterEntry
from engine.frontier.definitions.drafting import Bargain, MarshalEntry, Nickname, Quirk
from engine.frontier.definitions.kit import Ability, Gear, Perk, Weapon
from engine.frontier.definitions.lands import Land
from engine.frontier.definitions.pieces import Keepsake, Talent, with_names
from engine.frontier.definitions.sheets import Deputy, Familiar, Hostile, Posse, Prop, Training
from engine.frontier.definitions.statuses import StatusEntry
from engine.frontier.definitions.teaching import Hint, Lesson
from engine.frontier.definitions.trail import (
    Backstory,
    Fate,
    Improvement,
    Injury,
    Level,
    Names,
    StartingKit,
    Trail,
    Unlock,
)
from engine.frontier.definitions.trail_events import TrailEvent
from engine.frontier.definitions.world import Adventure, Complication, Ground, Setting
from engine.kernel.marks import Id
from engine.kernel.spelling import Guesses


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        hostile="enemy enemies monster monsters",
        gear="item items equipment",
        weapon="gun guns",
        adventure="mission quest scenario",
        setting="map biome",
        deputy="class unit",
        terrain="tile",
        trail_event="event",
        familiar="pet ally",
    )

    ability: Mapping[Id, Ability] = field(factory=dict)
    adventure: Mapping[Id, Adventure] = field(factory=dict)
    backstory: Mapping[Id, Backstory] = field(factory=dict)
    bargain: Mapping[Id, Bargain] = field(factory=dict)
    complication: Mapping[Id, Complication] = field(factory=dict)
    counter: Mapping[Id, CounterEntry] = field(factory=dict)
    deputy: Mapping[Id, Deputy] = field(factory=dict)
    familiar: Mapping[Id, Familiar] = field(factory=dict)
    fate: Mapping[Id, Fate] = field(factory=dict)
    gear: Mapping[Id, Gear] = field(factory=dict)
    hint: Mapping[Id, Hint] = field(factory=dict)
    hostile: Mapping[Id, Hostile] = field(factory=dict)
    improvement: Mapping[Id, Improvement] = field(factory=dict)
    injury: Mapping[Id, Injury] = field(factory=dict)
    keepsake: Mapping[Id, Keepsake] = field(factory=dict)
    land: Mapping[Id, Land] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    level: Mapping[Id, Level] = field(factory=dict)
    marshal: Mapping[Id, MarshalEntry] = field(factory=dict)
    names: Mapping[Id, Names] = field(factory=dict)
    nickname: Mapping[Id, Nickname] = field(factory=dict)
    perk: Mapping[Id, Perk] = field(factory=dict)
    posse: Mapping[Id, Posse] = field(factory=dict)
    prop: Mapping[Id, Prop] = field(factory=dict)
    quirk: Mapping[Id, Quirk] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    starting_kit: Mapping[Id, StartingKit] = field(factory=dict)
    status: Mapping[Id, StatusEntry] = field(factory=dict)
    talent: Mapping[Id, Talent] = field(factory=dict)
    terrain: Mapping[Id, Ground] = field(factory=dict)
    trail: Mapping[Id, Trail] = field(factory=dict)
    trail_event: Mapping[Id, TrailEvent] = field(factory=dict)
    training: Mapping[Id, Training] = field(factory=dict)
    unlock: Mapping[Id, Unlock] = field(factory=dict)
    weapon: Mapping[Id, Weapon] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        pieces = (*self.keepsake.values(), *self.talent.values(), *self.quirk.values())
        object.__setattr__(self, "ability", with_names(self.ability, pieces))
