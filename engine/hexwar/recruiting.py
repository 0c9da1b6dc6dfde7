"""How the computer builds a Battle Group, and fits a ready one to another limit."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from engine.hexwar.definitions import BattleGroup, Content
from engine.skirmish.recruiting import Recruiter
from engine.skirmish.state import MOST_FIGURES


def fitted(content: Content, group: BattleGroup, size: int) -> BattleGroup:
    """The group at another token limit, with its units in as near the same proportions as fit.

    Once it has all the units that a group can, its cheapest give way to dearer ones.
    """
    wanted, taken, left = Counter(group.fielded), Counter[str](), size
    tokens = {name: content.unit[name].tokens for name in wanted}
    while True:
        leaving = min(+taken, key=tokens.__getitem__) if taken.total() == MOST_FIGURES else ""
        refund = tokens.get(leaving, 0)
        if not (affordable := [name for name in wanted if 0 < tokens[name] - refund <= left]):
            break
        name = max(affordable, key=lambda name: wanted[name] / (2 * taken[name] + 1))
        taken[name] += 1
        taken -= Counter([leaving])
        left -= tokens[name] - refund
    units = tuple(name for name in wanted for _ in range(taken[name]))
    return evolve(group, size=size, units=units, veterans=())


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
