"""How the computer builds a Battle Group."""

from collections.abc import Iterator

from attrs import evolve

from engine.hexwar.definitions import BattleGroup
from engine.skirmish.recruiting import Recruiter


class BattleGroupRecruiter(Recruiter[BattleGroup]):
    def beginnings(self) -> Iterator[BattleGroup]:
        for name, unit in self.content.unit.items():
            yield BattleGroup(name=unit.name, faction=unit.faction, units=(name,))

    def changed(self, force: BattleGroup) -> BattleGroup:
        """Up to two units leave, and one or two join."""
        catalogue = self.content.unit
        own = [name for name, unit in catalogue.items() if unit.faction == force.faction]
        units = self.stream.shuffled(force.units)[self.stream.below(3) :]
        for _ in range(self.stream.between(1, 2)):
            # The rarer of two joins, so that the arms stay mixed.
            units.append(min(self.stream.choice(own), self.stream.choice(own), key=units.count))
        units.sort(key=lambda name: (-catalogue[name].tokens, name))
        return evolve(force, units=tuple(units))
