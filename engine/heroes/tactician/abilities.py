"""What using a trait, a piece of gear or a power is worth."""

from collections.abc import Callable, Iterator, Sequence

from engine.board.cells import Area, Cell, area_of, bit, distance, union
from engine.heroes import answers as say
from engine.heroes import forecasts
from engine.heroes.definitions import effects as fx
from engine.heroes.queries import ground, moves, shots, sight, uses, vaults
from engine.heroes.state import Figure
from engine.heroes.tactician import prices
from engine.heroes.tactician.prices import SHOCK, WOUND
from engine.heroes.tactician.stands import Stands, nearest_enemies
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Modifier
from engine.skirmish.decisions import CellOffer, Offer
from engine.skirmish.state import NOWHERE

Trial = Callable[[Answer], float]
"""What an answer gains, in figures, found by trying it on forks."""

_MOST_TRIED = 4
_A_LEAP = 5
"""The cells that it adds to a jump, on average."""
_A_BLIND_LANDING = 0.4


class Abilities:
    """The prices for one figure. `shot` is what an action spent on shooting would gain."""

    def __init__(self, stands: Stands, shot: float, stream: Stream, trial: Trial | None) -> None:
        self._battle, self._figure, self._stands = stands.battle, stands.figure, stands
        self._shot, self._stream, self._trial = shot, stream, trial

    def plans(self, offer: Offer, name: str) -> Iterator[tuple[float, Answer]]:
        """An ability that has an effect with no price is tried on forks."""
        battle, figure = self._battle, self._figure
        ability = figure.kit.abilities[name]
        sure, tried = float(uses.reliability(battle, figure, name, ability)), 0
        for use in self._aims(offer, name):
            assert isinstance(use, say.Use)
            target = battle.figures.get(use.target)
            worths = [self._effect(each, target, use.at) for each in ability.effects]
            if None not in worths:
                yield sure * sum(filter(None, worths)) - 0.02, use
            elif self._trial and (tried := tried + 1) <= _MOST_TRIED:
                yield self._trial(use) - 0.02, use

    def beside_the_wounded(self) -> Area:
        """Where it could heal a friend from, if it is a healer."""
        battle, figure = self._battle, self._figure
        heals = any(
            isinstance(effect, fx.Heal) and effect.to == "target" and uses.has_uses(figure, name)
            for name, ability in figure.kit.triggered("used")
            for effect in ability.effects
        )
        wounded = (f for f in battle.allies(figure.seat) if f.wounds and f.id != figure.id)
        return union(ground.touching(battle.board, each.at) for each in wounded) if heals else 0

    def _aims(self, offer: Offer, name: str) -> Sequence[Answer]:
        """The nearest come first."""
        battle, figure = self._battle, self._figure
        if not isinstance(offer, CellOffer):
            return sorted(offer.options(), key=self._how_far)
        cells = [each.at for each in nearest_enemies(battle, figure)]
        if any(isinstance(each, fx.Teleport) for each in figure.kit.abilities[name].effects):
            # Listing all that it can see is slow, and only a long way is worth the risk.
            far = self._stands.to_go(figure.at, bool(self._shot)) > 3 * moves.pace(battle, figure)
            cells = list(self._stands.sample(offer.area, self._stream)) if far else []
        return [offer.at(at) for at in cells if not uses.why_not_at(battle, figure, name, at)]

    def _how_far(self, use: Answer) -> int:
        target = self._battle.figures.get(use.target, self._figure)
        return distance(target.at, self._figure.at)

    def _effect(self, effect: fx.Effect, target: Figure | None, at: Cell) -> float | None:
        """None if it has no price."""
        if isinstance(effect, fx.Shock) and effect.to == "all_near":
            return SHOCK * self._tally(self._figure.at, min(effect.within, 4))
        if effect.to == "self":
            return self._on_itself(effect, at)
        if effect.to != "target" or target is None:
            return None
        if target.id == self._figure.id:
            return self._on_itself(effect, at)
        if not self._battle.opposed(self._figure, target):
            return _cure(effect, target)
        if isinstance(effect, fx.Daunt):
            return 0.2 * prices.worth(self._battle, target) * (not target.helpless)
        return None

    def _on_itself(self, effect: fx.Effect, at: Cell) -> float | None:
        battle, figure, stands = self._battle, self._figure, self._stands
        match effect:
            case fx.Calm():
                return stands.shaken()
            case fx.Rally():
                odds = forecasts.of_recovery(battle, figure, [Modifier("rally", effect.by)]).chances
                lost = float(odds.get("lost", 0)) * prices.worth(battle, figure)
                return float(odds["pass"]) * stands.shaken() - lost
            case fx.Spray():
                return 0.2 * self._tally(figure.at, 1)
            case fx.Repel() if at != NOWHERE:
                return 0.12 * self._tally(at, 1)
            case fx.Grab():
                return 0.08 * (figure.actions > 1)
            case fx.Summon():
                return float(moves.gap(battle, figure, figure.at) <= 24)
            case fx.Dash():
                # It is free, so it goes last unless it opens up a shot.
                return 0.03 if figure.actions < 1 or not self._shot else -1
            case fx.Leap():
                landings = stands.sample(
                    area_of(vaults.jumps(battle, figure, _A_LEAP)), self._stream
                )
                return max(map(stands.gain, landings), default=0) - 0.06
            case fx.Teleport() if at != NOWHERE:
                return -1 if battle.carried_by(figure.id) else stands.gain(at) - _A_BLIND_LANDING
            case fx.ShiftShape():
                return 0.1 * (moves.gap(battle, figure, figure.at) <= moves.WALK)
            case fx.Hide() | fx.Shield():
                spared = stands.exchange(figure.at)[1] * (1 if isinstance(effect, fx.Hide) else 0.6)
                return (0.03 + spared) * (figure.actions == 1)
        return _cure(effect, figure)

    def _tally(self, centre: Cell, radius: int) -> int:
        """The enemies under a template, less the friends."""
        battle, figure = self._battle, self._figure
        area = sight.template(battle.board, centre, radius) | bit(centre)
        covered = shots.under(battle, area, figure.id)
        return sum(1 if battle.opposed(figure, each) else -1 for each in covered)


def _cure(effect: fx.Effect, friend: Figure) -> float | None:
    match effect:
        case fx.Heal():
            return max(WOUND * bool(friend.wounds), SHOCK * friend.shock * effect.or_calms)
        case fx.Calm():
            return 0.2 * friend.shock
    return None
