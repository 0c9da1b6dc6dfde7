"""What a boost or a trait is worth: its worth each time that it counts, by how often it will."""

from collections.abc import Mapping

from engine.frontier.definitions.effects import Boost, Grant, Period, Stat, Trait
from engine.frontier.queries import space
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.prices import Prices

SIGN = {Side.PIONEER: 1, Side.HOSTILE: -1, Side.PROP: 0}
"""How the Posse feels about a figure's good fortune."""

ROUNDS: Mapping[Period, float] = {"activation": 0.5, "round": 1, "stage": 2, "adventure": 3}
"""How many Rounds of use to expect from something that lasts for a period."""
_STRIKING: Mapping[Stat, float] = {
    "aim": 0.15,
    "fight": 0.1,
    "checks": 0.2,
    "dice": 0.35,
    "lethal": 0.7,
    "piercing": 0.25,
    "stray_range": 0.15,
}
"""A point of each stat, in one attack that its holder makes."""
_GUARDING: Mapping[Stat, float] = {"armor": 0.4, "shield": 0.3, "dodge": 0.1, "agility": 0.1}
"""A point of each stat, in one attack that is made on its holder."""
_ATTACKS_A_ROUND = 2
_MOST_FOES = 3
_TRAVELLING: tuple[Trait, ...] = ("flying", "sure_footed")
_SKULKING: tuple[Trait, ...] = ("hidden", "unnoticed")


def foes_of(battle: Battle, figure: Figure) -> list[Figure]:
    """The standing enemies that are near enough to trade attacks with a figure."""
    return [
        enemy
        for enemy in battle.enemies_of(figure)
        if enemy.standing and space.gap(figure, enemy) <= PROVOKING_RANGE + figure.sheet.size
    ]


def is_travelling(prices: Prices, figure: Figure) -> bool:
    approach = prices.mission.approach(figure) if figure.takes_orders else None
    return bool(approach and approach.moves_from(figure.at))


def _attackers(battle: Battle, figure: Figure, lasts: Period) -> int:
    """How many enemies may attack a figure. A mark is no use to those who have had their turn."""
    foes = foes_of(battle, figure)
    if figure.side is Side.HOSTILE and ROUNDS[lasts] <= 1:
        foes = [foe for foe in foes if foe.takes_orders and not _is_done(battle, foe)]
    return min(sum(can_see(battle, foe, figure) for foe in foes), _MOST_FOES)


def _is_done(battle: Battle, figure: Figure) -> bool:
    return figure.id in battle.acted and all(a.figure != figure.id for a in battle.activations)


def boost_worth(prices: Prices, who: Figure, effect: Boost) -> float:
    battle, stat = prices.battle, effect.stat
    if stat in _GUARDING:
        each_point = _GUARDING[stat] * _attackers(battle, who, effect.lasts)
    elif stat in _STRIKING:
        late = who.side is Side.PIONEER and ROUNDS[effect.lasts] <= 1 and _is_done(battle, who)
        busy = not late and bool(foes_of(battle, who))
        each_point = _STRIKING[stat] * _ATTACKS_A_ROUND * busy
    elif stat == "actions":
        each_point = weights.ACTION * (who.takes_orders and who.id not in battle.acted)
    elif stat == "speed" and who.side is Side.PIONEER:
        each_point = weights.BOOST * is_travelling(prices, who)
    else:
        each_point = weights.BOOST / 2 * bool(foes_of(battle, who))
    if any(boon.what == stat and boon.by * effect.by > 0 for boon in who.boons):
        each_point *= weights.STACKED_SHARE
    return SIGN[who.side] * each_point * effect.by * ROUNDS[effect.lasts]


def grant_worth(prices: Prices, who: Figure, effect: Grant) -> float:
    battle, trait = prices.battle, effect.trait
    if has_trait(battle, who, trait):
        return 0
    if trait == "suppressed":
        worth = -weights.SUPPRESSION * (who.side is Side.HOSTILE and bool(foes_of(battle, who)))
    elif trait in ("dazed", "distracted"):
        pending = who.id not in battle.acted or ROUNDS[effect.lasts] > 1
        worth = -(weights.STUN if trait == "dazed" else weights.SUPPRESSION) * pending
    elif trait == "disengages":
        worth = weights.ACTION * space.is_brawling(battle, who)
    elif trait in _TRAVELLING:
        worth = weights.ROUGH_GOING * is_travelling(prices, who)
    elif trait in _SKULKING:
        worth = weights.SCREEN * _attackers(battle, who, effect.lasts)
    else:
        worth = weights.BOOST * bool(foes_of(battle, who))
    return SIGN[who.side] * worth * ROUNDS[effect.lasts]
