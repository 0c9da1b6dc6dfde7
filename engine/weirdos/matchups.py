"""One weirdo's attack on another, on a bare board."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from attrs import evolve

from engine.board.matchups import Arm, Matchup, by_name
from engine.kernel.decisions import RefusedError
from engine.skirmish.matchups import Priced, SkirmishMatchups
from engine.skirmish.state import figure_id
from engine.weirdos import answers as say
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.orders import Commanding
from engine.weirdos.rulebook import RULEBOOK


class Member(NamedTuple):
    """A weirdo with its warband, whose traits it has."""

    weirdo: Weirdo
    warband: Warband
    leads: bool

    @property
    def name(self) -> str:
        return self.weirdo.name

    @property
    def force(self) -> Warband:
        """Its warband with nobody else in it but the leader. It comes last."""
        leader = () if self.leads else (evolve(self.warband.weirdos[0], count=1),)
        return evolve(self.warband, weirdos=(*leader, evolve(self.weirdo, count=1)))


class WeirdosMatchups(SkirmishMatchups[Member]):
    rulebook = RULEBOOK
    scenario = "kill_em_all"
    floor = "deck"
    covers: ClassVar[Mapping[str, str]] = {"light": "crates", "heavy": "crates"}
    content: Content

    def __init__(self, content: Content, down: bool = False, staggered: bool = False) -> None:
        """The conditions are the target's."""
        super().__init__(content)
        self._down, self._staggered = down, staggered

    def roster(self) -> Iterator[tuple[str, Member]]:
        for name, warband in self.content.warband.items():
            members = (Member(w, warband, not place) for place, w in enumerate(warband.weirdos))
            yield from by_name(f"warband.{name}", members)

    def armoury(self) -> Iterable[str]:
        return (*self.content.ranged_weapon, *self.content.close_weapon)

    def arms(self, unit: Member) -> Mapping[str, Arm]:
        gun, blade = unit.weirdo.ranged_weapon, unit.weirdo.close_weapon
        guns = {gun: Arm(self.content.ranged_weapon[gun].name, True, False)} if gun else {}
        return guns | {blade: Arm(self.content.close_weapon[blade].name, False, True)}

    def lent(self, unit: Member, weapon: str) -> Member:
        if weapon in self.content.close_weapon:
            return unit._replace(weirdo=evolve(unit.weirdo, close_weapon=weapon))
        return unit._replace(weirdo=evolve(unit.weirdo, ranged_weapon=weapon))

    def attack(self, attacker: Member, target: Member, matchup: Matchup) -> Priced:
        if attacker.weirdo.firepower == "none" and not matchup.melee:
            raise RefusedError(f"{attacker.name} needs Firepower for that gun.")
        own, other = figure_id(0, int(not attacker.leads)), figure_id(1, int(not target.leads))
        battle = self.battle([attacker.force, target.force], matchup, (own, other))
        battle = battle.changed(other, down=self._down, staggered=self._staggered)
        order = (say.Fight if matchup.melee else say.Shoot)(own, other)
        return self.priced(Commanding(battle=battle, seat=0), order, other)
