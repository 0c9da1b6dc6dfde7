"""What Wounds, strikes and blasts are worth to the Posse. Harm to a friend is below nothing."""

from engine.frontier.bots import weights
from engine.frontier.bots.errands import is_last_stage
from engine.frontier.bots.forecast import Forecast, forecast, stray_forecast
from engine.frontier.bots.mission import Mission
from engine.frontier.queries import blasts, space
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, Figure, FigureId, Grenade, Side, seat_of


class Appraisal:
    """The going rates at one moment of a battle."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.mission = Mission(battle)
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

    def harm(self, victim: FigureId, expected: Forecast) -> float:
        if victim not in self._rates:
            self._rates[victim] = self._rates_for(self.battle.figures[victim])
        wound, nix = self._rates[victim]
        return wound * expected.wounds + nix * expected.nix

    def wounding(self, victim: Figure, wounds: int) -> float:
        left = victim.health_left
        return self.harm(victim.id, Forecast(min(wounds, left), wounds >= left))

    def healing(self, patient: Figure, wounds: int) -> float:
        """Healing is worth most to someone whom the next Wound would Nix."""
        healed = min(wounds, patient.wounds)
        reprieve = weights.REPRIEVE if healed and patient.health_left == 1 else 0
        return -self.harm(patient.id, Forecast(healed, reprieve))

    def strike(self, strike: Strike, moxie: int = 0) -> float:
        worth = self.harm(strike.guard.target, forecast(strike, moxie))
        for bystander in strike.bystanders:
            worth += self.harm(bystander.target, stray_forecast(strike, bystander, moxie))
        return worth

    def blast(self, source: Grenade) -> float:
        return sum(map(self.strike, blasts.blast_strikes(self.battle, source)))

    def _rates_for(self, figure: Figure) -> tuple[float, float]:
        """What a Wound on a figure is worth, and what its Nix adds."""
        battle, wanted = self.battle, figure.id in self.mission.to_nix
        if figure.side is Side.PIONEER:
            share = weights.FAMILIAR_SHARE if figure.is_familiar else 1
            return -share * weights.PIONEER_WOUND, -share * weights.PIONEER_NIX
        if figure.side is Side.HOSTILE:
            near = any(space.gap(figure, each) <= PROVOKING_RANGE for each in battle.pioneers)
            share = 1 if near else weights.DISTANT_SHARE
            nix = share * weights.HOSTILE_NIX + wanted * weights.QUARRY
            return share * weights.HOSTILE_WOUND, nix
        prop = battle.content.prop[figure.sheet.entry]
        # An objective that no goal wants destroyed is one to look after.
        precious = prop.objective or figure.id in self.mission.to_activate
        if not (prop.structure and (wanted or precious)):
            return 0, 0
        half = (weights.OBJECTIVE if wanted else -weights.OBJECTIVE) / 2
        return half / prop.structure, half
