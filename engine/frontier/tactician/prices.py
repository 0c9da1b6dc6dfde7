"""What Wounds, strikes and blasts are worth to the Posse. Harm to a friend is below nothing."""

from collections.abc import Hashable

from engine.board.cells import Cell
from engine.board.terrain import Cover
from engine.frontier.definitions import world
from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries import blasts, goals, space
from engine.frontier.queries.intent import PROVOKING_RANGE, favourites, priority_of
from engine.frontier.queries.strikes import Strike, guard
from engine.frontier.state import Battle, Figure, FigureId, Grenade, Side, seat_of
from engine.frontier.tactician import weights
from engine.frontier.tactician.assignments import is_last_stage
from engine.frontier.tactician.expected_harm import ExpectedHarm, expected_harm, expected_stray_harm
from engine.frontier.tactician.mission import Mission
from engine.kernel.derived import lazy
from engine.kernel.game_rules import View


class Prices:
    """The going rates at one moment of a battle. Given its `view`, abilities can be tried."""

    def __init__(self, battle: Battle, view: View[Battle] | None = None) -> None:
        self.battle = battle
        self.view = view
        self.mission = Mission(battle)
        self.tried: dict[Hashable, tuple[float, bool, Cell | None]] = {}
        """For each push: its worth, whether it downs its target, and where its user ends."""
        self._rates: dict[FigureId, tuple[float, float]] = {}

    @property
    def is_standard(self) -> bool:
        """Whether this is a Standard activation, the only kind that provokes or earns Moxie."""
        battle = self.battle
        if battle.activation:
            return battle.activation.kind == "standard"
        return battle.turn is not None and seat_of(battle.turn) is not None

    @property
    def frak(self) -> float:
        return weights.LAST_FRAK if is_last_stage(self.battle) else weights.FRAK

    @lazy
    def precious(self) -> dict[FigureId, Figure]:
        """The wards on the board, and the allies and props that a goal needs alive."""
        battle = self.battle
        found = [pioneer for pioneer in battle.pioneers if pioneer.is_ward]
        for goal in battle.stage.goals:
            if isinstance(goal, world.Protect):
                found += goals.props(battle, goal.prop)
            elif isinstance(goal, world.Escort | world.Gather):
                found += goals.company(battle, goal.familiar)
        return {figure.id: figure for figure in found if figure.on_board}

    @lazy
    def besiegers(self) -> set[FigureId]:
        """The Hostiles whose priority is something precious, and within their reach."""
        battle = self.battle
        return {
            hostile.id
            for hostile in (battle.hostiles if self.precious else ())
            if "nearest_objective" in (priority := priority_of(battle, hostile))
            and any(
                each.id in self.precious and space.gap(hostile, each) <= weights.SIEGE_RANGE
                for each in favourites(battle, hostile, priority)
            )
        }

    def is_menace(self, hostile: Figure) -> bool:
        near = (
            space.gap(hostile, each) <= weights.MENACING_RANGE for each in self.precious.values()
        )
        return bool(hostile.carrying) or any(near) or hostile.id in self.besiegers

    def harm(self, victim: FigureId, expected: ExpectedHarm) -> float:
        if victim not in self._rates:
            self._rates[victim] = self._rates_for(self.battle.figures[victim])
        wound, nix = self._rates[victim]
        return wound * expected.wounds + nix * expected.nix

    def wounding(self, victim: Figure, wounds: int) -> float:
        left = victim.health_left
        return self.harm(victim.id, ExpectedHarm(min(wounds, left), wounds >= left))

    def healing(self, patient: Figure, wounds: int) -> float:
        """Healing is worth most to someone whom the next Wound would Nix."""
        healed = min(wounds, patient.wounds)
        reprieve = weights.REPRIEVE if healed and patient.health_left == 1 else 0
        return -self.harm(patient.id, ExpectedHarm(healed, reprieve))

    def strike(self, strike: Strike, moxie: int = 0) -> float:
        worth = self.harm(strike.guard.target, expected_harm(strike, moxie))
        for bystander in strike.bystanders:
            worth += self.harm(bystander.target, expected_stray_harm(strike, bystander, moxie))
        return worth

    def blast(self, source: Grenade, share: float = 1) -> float:
        """`share` is the chance that a Hostile is still there. Nobody else is trusted to move."""
        worth = 0.0
        for strike in blasts.blast_strikes(self.battle, source):
            mobile = self.battle.figures[strike.guard.target].side is Side.HOSTILE
            worth += self.strike(strike) * (share if mobile else 1)
        return worth

    def blasting(self, victim: Figure, weapon: Weapon, cover: Cover = "none") -> float:
        """A Blast that catches one figure."""
        if not weapon.dice:
            return 0
        defence = guard(self.battle, victim, weapon, None, ranged=True, cover=cover)
        return self.strike(Strike("", "", "blast", weapon.dice, None, defence))

    def lingering(self, weapon: Weapon, target: Figure) -> float:
        """The chance that a target is where it is now when a Blast set for Kaboom goes off."""
        battle = self.battle
        if battle.next_kaboom + weapon.delay > battle.last_round:
            return 0
        if not target.sheet.profile.speed:
            return 1
        turns = weapon.delay + (target.sheet.entry not in battle.had_turn)
        return weights.LINGER_SHARE**turns

    def _rates_for(self, figure: Figure) -> tuple[float, float]:
        """What a Wound on a figure is worth, and what its Nix adds."""
        battle, wanted = self.battle, figure.id in self.mission.to_nix
        if figure.side is Side.PIONEER:
            share = weights.FAMILIAR_SHARE if figure.is_familiar else 1
            if figure.id in self.precious:
                share = weights.PRECIOUS_SHARE
            return -share * weights.PIONEER_WOUND, -share * weights.PIONEER_NIX
        if figure.side is Side.HOSTILE:
            near = any(space.gap(figure, each) <= PROVOKING_RANGE for each in battle.pioneers)
            share = 1 if near else weights.DISTANT_SHARE
            if self.is_menace(figure):
                share = weights.MENACE_SHARE
            if figure.is_loner:
                share *= weights.LONER_SHARE
            hunted = wanted and figure in goals.quarry(self.battle)
            wound = share * weights.HOSTILE_WOUND + hunted * weights.QUARRY_WOUND
            return wound, share * weights.HOSTILE_NIX + wanted * weights.QUARRY
        prop = battle.content.prop[figure.sheet.entry]
        # An objective that no goal wants destroyed is one to look after.
        precious = prop.objective or figure.id in {*self.mission.to_activate, *self.precious}
        if not (prop.structure and (wanted or precious)):
            return 0, 0
        half = (weights.OBJECTIVE if wanted else -weights.OBJECTIVE) / 2
        return half / prop.structure, half
