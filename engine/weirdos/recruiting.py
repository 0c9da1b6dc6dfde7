"""How the computer builds a Warband. It keeps a ready one's traits, and the leader they suit."""

from collections import Counter
from collections.abc import Mapping

from attrs import evolve

from engine.skirmish.recruiting import Recruiter, replaced
from engine.weirdos import warbands
from engine.weirdos.definitions.kit import Purchase
from engine.weirdos.definitions.warbands import Warband, Weirdo


class WarbandRecruiter(Recruiter[Warband]):
    def changed(self, force: Warband) -> Warband:
        """Up to two of the troops leave, and one or two join."""
        leader, *troops = warbands.roster(force)
        troops = self.stream.shuffled(troops)[self.stream.below(3) :]
        recruits = [each for band in self.ready for each in band.weirdos[1:]] or [leader]
        for _ in range(self.stream.between(1, 2)):
            recruit = self.stream.choice(recruits)
            # Figures of one name are alike.
            known = next((each for each in (leader, *troops) if each.name == recruit.name), None)
            troops.append(known or (self._refitted(recruit) if self.refits() else recruit))
        counted = Counter(evolve(each, count=1) for each in troops)
        return evolve(force, weirdos=(leader, *(evolve(w, count=n) for w, n in counted.items())))

    def _refitted(self, weirdo: Weirdo) -> Weirdo:
        """One thing that it has, swapped for another of its kind that is no cheaper."""
        name = self.stream.choice(list(warbands.purchases(self.content, weirdo)))

        def swapped(kind: str) -> str:
            entries: Mapping[str, Purchase] = getattr(self.content, kind)
            return self.stream.choice([k for k in entries if entries[k].cost >= entries[name].cost])

        if name in weirdo.equipment:
            place = weirdo.equipment.index(name)
            return evolve(weirdo, equipment=replaced(weirdo.equipment, place, swapped("equipment")))
        if name in weirdo.powers:
            place = weirdo.powers.index(name)
            return evolve(weirdo, powers=replaced(weirdo.powers, place, swapped("power")))
        if name == weirdo.ranged_weapon:
            return evolve(weirdo, ranged_weapon=swapped("ranged_weapon"))
        return evolve(weirdo, close_weapon=swapped("close_weapon"))
