"""Whether to dare, and whether to make sure of it with Moxie."""

from engine.frontier import answers as an
from engine.frontier.decisions.turns import Daring
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries import space
from engine.frontier.queries.allowances import dare_check
from engine.frontier.queries.stats import D12, abilities, has_trait
from engine.frontier.rules.abilities import is_ready
from engine.frontier.state import Figure, Phase
from engine.frontier.tactician import weights
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.prices import Prices
from engine.kernel.decisions import Answer

_SAFE_TO_DARE = 18
"""How far off Hostiles must be for a Stun to cost no more than the Focus."""
_GOOD_GRIT = 7
_WORTH_THE_RISK = 0.45
"""What a dare must gain on average, if it may fail or takes the Moxie that was kept for a Dodge."""


def dare(decision: Daring, reserve: int) -> Answer:
    """Spare Moxie buys a sure action. Otherwise the odds and the Pioneer's abilities decide."""
    prices = Prices(decision.battle)
    for pioneer in decision.figures.values():
        if pioneer.moxie > reserve:
            return an.Dare(pioneer.id, moxie=1)
        if _has_little_to_lose(prices, pioneer):
            return an.Dare(pioneer.id)
        # Before initiative, a Stun may last through the Hostiles' turn.
        if decision.battle.phase is not Phase.AUDACIOUS:
            worths = [_worth(prices, pioneer, moxie) for moxie in range(min(pioneer.moxie, 1) + 1)]
            if max(worths) > _WORTH_THE_RISK:
                return an.Dare(pioneer.id, moxie=worths.index(max(worths)))
    return an.Pass()


def _has_little_to_lose(prices: Prices, pioneer: Figure) -> bool:
    battle = prices.battle
    if pioneer.health_left == 1:
        return False
    safe = all(space.gap(pioneer, hostile) > _SAFE_TO_DARE for hostile in battle.hostiles)
    gritty = dare_check(battle, pioneer).number >= _GOOD_GRIT
    return has_trait(battle, pioneer, "dauntless") or (safe and gritty and not pioneer.moxie)


def _worth(prices: Prices, pioneer: Figure, moxie: int) -> float:
    """A dare in the Posse's own turn, when a Focus can end the Stun at once."""
    battle = prices.battle
    passed = weights.ACTION + _set_off(prices, pioneer, "dare_passed")
    if moxie:
        return passed - weights.MOXIE
    failed = _set_off(prices, pioneer, "dare_failed")
    if not any(has_trait(battle, pioneer, trait) for trait in ("dauntless", "steadfast")):
        failed -= weights.ACTION * (1 + pioneer.overwatch) + weights.MOXIE * pioneer.moxie
    chance = float(dare_check(battle, pioneer).chance)
    return chance * passed + (1 - chance) * failed + prices.wounding(pioneer, 1) / D12


def _set_off(prices: Prices, pioneer: Figure, when: Trigger) -> float:
    return sum(
        effects_worth(Cast(prices, pioneer), held.ability.effects)
        for held in abilities(prices.battle, pioneer, when)
        if is_ready(prices.battle, held, pioneer.id)
    )
