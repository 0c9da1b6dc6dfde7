"""All that a figure has, looked up once: its traits, gear, powers and weapons."""

from collections.abc import Container, Mapping

from attrs import frozen

from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Member, Role
from engine.heroes.definitions.kit import Ability, Boost, Gun
from engine.heroes.definitions.words import Stat, Trigger
from engine.kernel.derived import lazy
from engine.kernel.events import Modifier


@frozen(slots=False)
class Kit:
    role: Role
    abilities: Mapping[str, Ability]
    guns: Mapping[str, Gun]
    carried: tuple[str, ...]
    """The guns that must be in hand to be fired."""
    close_weapon: str

    @lazy
    def knacks(self) -> frozenset[str]:
        return frozenset(knack for each in self.abilities.values() for knack in each.grants)

    @lazy
    def _boosts(self) -> Mapping[str, list[tuple[str, Boost]]]:
        by_stat: dict[str, list[tuple[str, Boost]]] = {}
        for name, ability in self.abilities.items():
            for boost in ability.boosts:
                by_stat.setdefault(boost.stat, []).append((name, boost))
        return by_stat

    def modifiers(
        self, stat: Stat, facts: Container[str] = (), enemy_markers: int = 0
    ) -> list[Modifier]:
        return [
            Modifier(name, boost.by * (enemy_markers if boost.per_enemy_marker else 1))
            for name, boost in self._boosts.get(stat, ())
            if boost.holds(facts)
        ]

    def total(self, stat: Stat, facts: Container[str] = ()) -> int:
        return sum(each.by for each in self.modifiers(stat, facts)) if stat in self._boosts else 0

    def triggered(self, when: Trigger) -> list[tuple[str, Ability]]:
        return [(name, each) for name, each in self.abilities.items() if each.when == when]


def kit_of(content: Content, sheet: Member, lost: Container[str] = ()) -> Kit:
    """A sheet's kit. Nothing counts twice, however many ways it is come by."""
    role = content.role[sheet.role]
    gear = {name: content.gear[name] for name in sheet.gear if name not in lost}
    replaced = {name for each in gear.values() for name in each.replaces}
    named = (*role.traits, *sheet.traits, *(name for each in gear.values() for name in each.traits))
    traits = {n: content.trait[n] for n in named if n not in lost and n not in replaced}
    taught = (
        name
        for trait in traits.values()
        for name in trait.powers
        if content.power[name].path in ("none", role.path)
    )
    powers = {name: content.power[name] for name in (*taught, *sheet.powers) if name not in lost}
    abilities: dict[str, Ability] = {**traits, **gear, **powers}
    close_weapon = "" if sheet.close_weapon in lost else sheet.close_weapon or ""
    if close_weapon:
        abilities[close_weapon] = content.close_weapon[close_weapon]
    carried = tuple(name for name in sheet.guns if name not in lost)
    innate = (name for each in abilities.values() for name in each.guns)
    guns = {name: content.gun[name] for name in (*carried, *innate)}
    return Kit(role, abilities, guns, carried, close_weapon)
