"""One unit's attack on another, on a bare board."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from attrs import evolve

from engine.board.matchups import Arm, Matchup, harm_taken
from engine.hexwar.definitions import BattleGroup, Content, Unit
from engine.hexwar.orders import Commanding, Melee, Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Phase
from engine.skirmish.matchups import ATTACKER, TARGET, Priced, SkirmishMatchups

WEAPON = "weapon"
"""A unit has just the one that is on its sheet."""


class HexwarMatchups(SkirmishMatchups[Unit]):
    rulebook = RULEBOOK
    scenario = "annihilation"
    floor = "meadow"
    covers: ClassVar[Mapping[str, str]] = {"light": "small_boulder", "heavy": "low_wall"}
    content: Content

    def roster(self) -> Iterable[tuple[str, Unit]]:
        return ((f"unit.{name}", unit) for name, unit in self.content.unit.items())

    def arms(self, unit: Unit) -> Mapping[str, Arm]:
        return {WEAPON: Arm("", shoots=unit.weapon_range > 0, fights=True)}

    def attack(self, attacker: Unit, target: Unit, matchup: Matchup) -> Priced:
        groups = [
            BattleGroup(name=unit.name, faction=unit.faction, units=(name.removeprefix("unit."),))
            for name, unit in ((matchup.attacker, attacker), (matchup.target, target))
        ]
        battle = evolve(self.battle(groups, matchup), phase=Phase.ACTION)
        battle = battle.changed(TARGET, wounds=harm_taken(target, target.health, matchup))
        order = (Melee if matchup.melee else Shoot)(ATTACKER, TARGET)
        return self.priced(Commanding(battle=battle, seat=0), order)
