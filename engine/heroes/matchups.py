"""One figure's attack on another, on a bare board."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from attrs import evolve

from engine.board.matchups import Arm, Matchup, by_name, harm_taken
from engine.heroes import answers as say
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, Member
from engine.heroes.kit import kit_of
from engine.heroes.orders import Commanding
from engine.heroes.queries import activation, blasts, fights, shots
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import Battle, Play
from engine.kernel.decisions import Answer
from engine.skirmish.matchups import ATTACKER, TARGET, Priced, SkirmishMatchups
from engine.skirmish.odds import Odds
from engine.skirmish.state import FigureId

BARE_HANDS = "bare_hands"
_PLAIN_CARD = "5S"


class Unit(NamedTuple):
    """A member of a ready crew, or with no crew, a role with nothing added to it."""

    member: Member
    crew: Crew | None = None

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def force(self) -> Crew:
        return evolve(self.crew or Crew(name=self.name), members=(self.member,))


class HeroesMatchups(SkirmishMatchups[Unit]):
    rulebook = RULEBOOK
    scenario = "shootout"
    floor = "dust"
    covers: ClassVar[Mapping[str, str]] = {"light": "crate", "heavy": "boulder"}
    content: Content

    def roster(self) -> Iterator[tuple[str, Unit]]:
        for name, role in self.content.role.items():
            yield f"role.{name}", Unit(Member(name=role.name, role=name))
        for name, crew in self.content.crew.items():
            yield from by_name(f"crew.{name}", (Unit(each, crew) for each in crew.members))

    def armoury(self) -> Iterable[str]:
        return (*self.content.gun, *self.content.close_weapon)

    def is_blank(self, unit: Unit) -> bool:
        return unit.crew is None

    def arms(self, unit: Unit) -> Mapping[str, Arm]:
        trait = unit.force.trait
        shared = self.content.crew_trait[trait].traits if trait else ()
        kit = kit_of(self.content, evolve(unit.member, traits=(*unit.member.traits, *shared)))
        blade = kit.abilities[kit.close_weapon].name if kit.close_weapon else "bare hands"
        guns = {name: Arm(gun.name, True, False) for name, gun in kit.guns.items()}
        return guns | {kit.close_weapon or BARE_HANDS: Arm(blade, False, True)}

    def lent(self, unit: Unit, weapon: str) -> Unit:
        if weapon in self.content.gun:
            return unit._replace(member=evolve(unit.member, guns=(weapon, *unit.member.guns)))
        return unit._replace(member=evolve(unit.member, close_weapon=weapon))

    def attack(self, attacker: Unit, target: Unit, matchup: Matchup) -> Priced:
        assert matchup.weapon is not None
        battle: Battle = self.battle([attacker.force, target.force], matchup)
        own, other, gun = battle.figures[ATTACKER], battle.figures[TARGET], matchup.weapon
        lost = harm_taken(other, other.health_left, matchup)
        battle = battle.changed(TARGET, wounds=other.wounds + lost)
        battle = battle.changed(ATTACKER, card=_PLAIN_CARD, actions=activation.ACTIONS)
        battle = evolve(battle, play=Play(0, _PLAIN_CARD, _PLAIN_CARD, own.group), active=ATTACKER)
        order: Answer = say.Fight(ATTACKER, TARGET)
        if not matchup.melee:
            battle = battle.changed(ATTACKER, in_hand=gun, marks=own.marks | {"set_up"})
            aimed = own.kit.guns[gun].pattern == "single"
            order = (
                say.Shoot(ATTACKER, gun, TARGET) if aimed else say.Launch(ATTACKER, gun, other.at)
            )
        return self.priced(Commanding(battle=battle, seat=0), order)

    def odds(self, battle: Battle, answer: Answer, target: FigureId) -> Odds:
        """A preview has no room for a fight's Wound roll, or for each figure under a template."""
        own, other = battle.figures[answer.figure], battle.figures[target]
        if isinstance(answer, say.Launch) and own.kit.guns[answer.gun].pattern == "flame":
            return shots.odds(battle, shots.shot(battle, own, answer.gun, other, stray=shots.BURST))
        odds = super().odds(battle, answer, target)
        if isinstance(answer, say.Launch):
            harm = blasts.harm_odds(battle, own, answer.gun, answer.at, other)
            return Odds({**odds.chances, **harm.chances}, (*odds.checks, *harm.checks))
        if "win" not in odds.chances:
            return odds
        return evolve(odds, checks=(*odds.checks, fights.wound(own, other, 0, attacking=True)))
