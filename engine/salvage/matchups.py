"""One figure's attack on another, on a bare board."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from attrs import evolve

from engine.board.matchups import Arm, Matchup, by_name, harm_taken
from engine.kernel.decisions import NOBODY, Answer, RefusedError, Seat
from engine.salvage import answers as say
from engine.salvage import forecasts, mustering
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Hand
from engine.salvage.orders import Commanding
from engine.salvage.queries import attacks, turns
from engine.salvage.queries.attacks import Attack
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Battle, Figure, Held, Phase
from engine.skirmish.matchups import Priced, SkirmishMatchups
from engine.skirmish.odds import Odds
from engine.skirmish.state import FigureId, figure_id

_SOLDIERS_PLACE = 2


class SalvageMatchups(SkirmishMatchups[Figure]):
    rulebook = RULEBOOK
    scenario = "standard"
    floor = "dust"
    covers: ClassVar[Mapping[str, str]] = {"light": "scrub", "heavy": "low_wall"}
    content: Content

    def roster(self) -> Iterator[tuple[str, Figure]]:
        content = self.content
        for name, soldier in content.soldier.items():
            hand = Hand(name=soldier.name, soldier=name)
            yield f"soldier.{name}", mustering.member(content, hand, 0, _SOLDIERS_PLACE)
        for name in content.creature:
            yield f"creature.{name}", mustering.creature(content, name, "", NOBODY)
        for name, crew in content.crew.items():
            yield from by_name(f"crew.{name}", mustering.muster(content, crew, 0))

    def armoury(self) -> Iterable[str]:
        return [name for name, gear in self.content.gear.items() if gear.weapon]

    def arms(self, unit: Figure) -> Mapping[str, Arm]:
        guns = attacks.weapons(unit, "gun", "flame")
        main = [attacks.main_weapon(guns)] if guns else []
        blades = (attacks.melee_weapon(unit), *attacks.weapons(unit, "melee"))
        return {
            held.id: Arm(held.gear.name, shoots=not _is_blade(held), fights=_is_blade(held))
            for held in (*main, *guns, *attacks.weapons(unit, "grenade"), *blades)
        }

    def lent(self, unit: Figure, weapon: str) -> Figure:
        """A figure fights with the best that it has, so a blade takes the place of its own."""
        held = Held(weapon, self.content.gear[weapon])
        kept = (each for each in unit.gear if not (_is_blade(held) and _is_blade(each)))
        return evolve(unit, gear=(held, *kept))

    def attack(self, attacker: Figure, target: Figure, matchup: Matchup) -> Priced:
        assert matchup.weapon is not None
        if attacker.seat == target.seat == NOBODY:
            raise RefusedError("Creatures do not attack each other.")
        own, other = _seated(attacker, 0), _seated(target, 1)
        other = evolve(other, health=other.health - harm_taken(other, other.health, matchup))
        crews = [next(iter(self.content.crew.values()))] * 2
        battle = self.battle(crews, matchup, (own.id, other.id), (own, other))
        orders = Commanding(battle=evolve(battle, phase=Phase.SOLDIER), seat=own.seat)
        order = _order(own, matchup.weapon, battle.figures[other.id])
        return self.priced(orders, order, other.id)

    def odds(self, battle: Battle, answer: Answer, target: FigureId) -> Odds:
        """A grenade's chance to land comes first, and the rest are those of one that has."""
        odds = attacks.odds(attack_on(battle, answer, target))
        if isinstance(answer, say.Lob) and (aim := self.rulebook.odds(battle, answer)):
            return Odds({**aim.chances, **odds.chances}, (*aim.checks, *odds.checks))
        return odds


def attack_on(battle: Battle, answer: Answer, target: FigureId) -> Attack:
    """The attack that a legal order makes on one figure."""
    figure = turns.begun(battle.figures[answer.figure])
    if isinstance(answer, say.Fight):
        return attacks.fight(battle, figure, battle.figures[target])
    if isinstance(answer, say.Shoot) and figure.seat == NOBODY:
        # A creature takes no orders, and so has no modes of fire.
        gun = forecasts.held(battle, answer.weapon)
        return attacks.shot(battle, figure, battle.figures[target], gun)
    for each in forecasts.shots(battle, figure, answer):
        if each.target.id == target:
            return each
    raise RefusedError("No line of sight.")


def _is_blade(held: Held) -> bool:
    return held.gear.weapon is not None and held.gear.weapon.shape == "melee"


def _seated(figure: Figure, side: Seat) -> Figure:
    seat = NOBODY if figure.seat == NOBODY else side
    return evolve(figure, id=figure_id(seat, 0), seat=seat, home=seat)


def _order(figure: Figure, weapon: str, target: Figure) -> Answer:
    if weapon == (best := attacks.melee_weapon(figure)).id:
        return say.Fight(figure.id, target.id)
    match attacks.weapon_of(next(held for held in figure.kit if held.id == weapon)).shape:
        case "gun":
            return say.Shoot(figure.id, weapon, target=target.id)
        case "flame":
            return say.Spray(figure.id, weapon, target.at)
        case "grenade":
            return say.Lob(figure.id, weapon, at=target.at)
    raise RefusedError(f"{figure.name} always fights with its best weapon, the {best.gear.name}.")
