"""One figure's attack on another, on a bare board with no Adventure's rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from attrs import evolve

from engine.board.board import Board
from engine.board.matchups import USUAL_RANGE, Arm, Matchup, Matchups, harm_taken
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Marshal, Past, Posse, Recruit
from engine.frontier.queries import attacks, blasts, bosses
from engine.frontier.queries.sight import sight
from engine.frontier.queries.stats import Check
from engine.frontier.queries.strikes import Strike
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle, Figure, Grenade, Phase, Setup, Sheet, Side, posse_side
from engine.kernel.decisions import RefusedError
from engine.kernel.derived import lazy


class Priced(NamedTuple):
    """A legal attack. A grenade or a missile must first pass its `launch`, and may do no harm."""

    battle: Battle
    attacker: Figure
    target: Figure
    strike: Strike | None
    launch: Check | None = None


class FrontierMatchups(Matchups[Sheet, Priced]):
    floor = "cave_floor"
    covers: ClassVar[Mapping[str, str]] = {"light": "fence", "heavy": "boulder"}
    content: Content

    def roster(self) -> Iterator[tuple[str, Sheet]]:
        content, own = self.content, muster.pioneer_id(0, 0)
        for name, deputy in content.deputy.items():
            recruit = Recruit(name=deputy.name, discipline=name)
            yield f"deputy.{name}", muster.pioneer_sheet(content, recruit, own)
        for name, entry in content.marshal.items():
            marshal = Marshal(
                name=entry.name,
                training=entry.training,
                weapons=entry.weapons,
                gear=entry.gear,
                past=Past(abilities=(*entry.rule, *entry.tools)),
            )
            yield f"marshal.{name}", muster.pioneer_sheet(content, marshal, own)
        for name in content.familiar:
            yield f"familiar.{name}", muster.familiar_sheet(content, name, own, 0)
        for name, hostile in content.hostile.items():
            yield f"hostile.{name}", muster.hostile_sheet(content, name, f"{hostile.letter}1")

    def armoury(self) -> Iterable[str]:
        return self.content.weapon

    def arms(self, unit: Sheet) -> Mapping[str, Arm]:
        figure = RULEBOOK.apply(self._empty, ev.Mustered(unit)).figures[unit.id]
        ranked = sorted(figure.weapons.items(), key=lambda each: bool(each[1].blast))
        return {name: _arm(each) for name, each in ranked}

    def lent(self, unit: Sheet, weapon: str) -> Sheet:
        return evolve(unit, weapons=(weapon, *unit.weapons))

    def attack(self, attacker: Sheet, target: Sheet, matchup: Matchup) -> Priced:
        assert matchup.weapon is not None
        if attacker.side is target.side:
            raise RefusedError(f"{attacker.name} and {target.name} are on the same side.")
        battle, name = self._battle(attacker, target, matchup), matchup.weapon
        own, other = battle.figures[attacker.id], battle.figures[target.id]
        weapon = own.weapons[name]
        if refusal := attacks.weapon_refusal(own, name) or (
            attacks.lob_refusal(battle, own, weapon, other.at)
            if weapon.pattern == "grenade"
            else attacks.target_refusal(battle, own, weapon, other)
        ):
            raise RefusedError(refusal)
        if matchup.melee and not attacks.is_brawl_attack(battle, own, weapon, other):
            raise RefusedError("A Brawl attack needs contact.")
        launch = None
        if weapon.pattern in ("grenade", "missile"):
            at = sight(battle, own, other).aim
            launch = attacks.launch_check(battle, own, weapon, at)
            strikes = blasts.blast_strikes(battle, Grenade(own.id, name, at))
        else:
            strikes = attacks.strikes(battle, own, name, other)
        strike = next((each for each in strikes if each.guard.target == other.id), None)
        return Priced(battle, own, other, strike, launch)

    @lazy
    def _empty(self) -> Battle:
        """No Stage begins, so the Adventure and the Setting give it no rules."""
        nobody = Posse(name="Posse", marshal=Marshal(name="Marshal", training=()), deputies=())
        setup = Setup(
            seed=0,
            adventure=next(iter(self.content.adventure)),
            setting=next(iter(self.content.setting)),
            posses=(nobody,),
            groups=(),
        )
        return evolve(RULEBOOK.start(self.content, setup), round=1, phase=Phase.STANDARD)

    def _battle(self, attacker: Sheet, target: Sheet, matchup: Matchup) -> Battle:
        ground = self.ground(matchup, attacker.size)
        wounds = harm_taken(target, target.profile.health, matchup)
        turn = attacker.entry if attacker.side is Side.HOSTILE else posse_side(0)
        battle = RULEBOOK.fold(
            evolve(self._empty, board=Board(ground.layout, self.content.terrain), turn=turn),
            [
                ev.Mustered(attacker),
                ev.Deployed(attacker.id, ground.attacker),
                ev.Mustered(evolve(target, wounds=wounds)),
                ev.Deployed(target.id, ground.target),
            ],
        )
        if wounds and bosses.phases(battle, battle.figures[target.id]):
            raise RefusedError(f"{target.name} changes as it is hurt, so it can only be unhurt.")
        return battle


def _arm(weapon: Weapon) -> Arm:
    """A shot outside its band is legal at a penalty, so the usual range is kept inside."""
    usual = max(weapon.min_range, min(USUAL_RANGE, weapon.max_range))
    return Arm(weapon.name, weapon.shoots, weapon.brawls, usual)
