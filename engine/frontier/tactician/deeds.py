"""Everything that a Pioneer can do from where it stands, and what each deed is worth."""

from collections.abc import Iterator

from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.definitions.effects import Stun
from engine.frontier.queries.interactions import Interaction
from engine.frontier.queries.stats import abilities, has_trait, uses_left
from engine.frontier.rules.abilities import is_ready
from engine.frontier.state import Battle, FigureId, Held
from engine.frontier.tactician import shoving, weights
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.forking import ability_worth, scarcity
from engine.frontier.tactician.gunplay import Deed, Gunplay
from engine.frontier.tactician.prices import Prices


def deeds_of(prices: Prices, repertoire: Repertoire, most_targets: int) -> list[Deed]:
    deeds = list(_interactions(prices, repertoire))
    if repertoire.action_points.actions:
        deeds += Gunplay(prices, repertoire, most_targets).deeds()
        deeds += _chores(prices, repertoire)
    return deeds


def preparation(prices: Prices, repertoire: Repertoire) -> Deed | None:
    """The best deed that costs no action. A mark or a boost is wasted if it comes last."""
    if all(each.held.ability.actions for each in repertoire.interactions):
        return None
    free = (deed for deed in _interactions(prices, repertoire) if not deed.cost)
    return max((deed for deed in free if deed.worth > 0), key=lambda d: d.worth, default=None)


def _interactions(prices: Prices, repertoire: Repertoire) -> Iterator[Deed]:
    me = repertoire.figure
    for use in shoving.worth_trying(repertoire.battle, repertoire.interactions):
        (held, target), action = use, use.by(me)
        if repertoire.refusal(action):
            continue
        # Something endless would be chosen for ever, unless it ends an assignment.
        if _is_endless(repertoire, held) and target.id not in prices.mission.to_activate:
            continue
        if shoving.is_positional(held.ability):
            yield from _positional(prices, repertoire, use)
            continue
        stuns = any(isinstance(effect, Stun) for effect in held.ability.effects)
        for moxie in range(repertoire.most_moxie(action) + 1):
            paid = an.with_moxie(action, moxie)
            worth = ability_worth(Cast(prices, me, target, moxie), held, paid, repertoire.battle)
            yield Deed(paid, worth, held.ability.actions, target=target.id, downs=stuns)


def _positional(prices: Prices, repertoire: Repertoire, use: Interaction) -> Iterator[Deed]:
    battle, me, target = repertoire.battle, repertoire.figure, use.target.id
    upshot = shoving.upshot(battle, me, use)
    for moxie in range(repertoire.most_moxie(use.by(me)) + 1):
        if (upshot, moxie) not in prices.tried:
            worth, ways = shoving.tried(prices, battle, me, use, moxie)
            downs = bool(target) and all(_is_downed(battle, way.after, target) for way in ways)
            end = ways[0].after.figures[me.id].at
            prices.tried[upshot, moxie] = worth, downs, None if end == me.at else end
        worth, downs, ends_at = prices.tried[upshot, moxie]
        yield Deed(
            an.with_moxie(use.by(me), moxie),
            worth - scarcity(use.held),
            use.held.ability.actions,
            target=target,
            downs=downs,
            ends_at=ends_at,
        )


def _is_downed(before: Battle, after: Battle, target: FigureId) -> bool:
    was, now = (has_trait(each, each.figures[target], "dazed") for each in (before, after))
    return (now and not was) or not after.figures[target].standing


def _is_endless(repertoire: Repertoire, held: Held) -> bool:
    free = not (held.ability.actions or held.ability.moxie)
    return free and uses_left(repertoire.battle, repertoire.figure, held) is None


def _chores(prices: Prices, repertoire: Repertoire) -> Iterator[Deed]:
    me = repertoire.figure
    if not repertoire.hindrance(an.Rally):
        yield Deed(an.Rally(me.id), prices.healing(me, 1) - weights.MOXIE)
    for reload in repertoire.plain_options(an.Reload):
        yield Deed(reload, weights.RELOAD)
    if repertoire.battle.hostiles and not repertoire.hindrance(an.Overwatch):
        yield Deed(an.Overwatch(me.id), weights.OVERWATCH / (1 + me.overwatch), repeats=True)
        if extra := _set_off_by_overwatch(prices, repertoire):
            yield Deed(an.Overwatch(me.id), weights.OVERWATCH / (1 + me.overwatch) + extra)


def _set_off_by_overwatch(prices: Prices, repertoire: Repertoire) -> float:
    battle, me = repertoire.battle, repertoire.figure
    return sum(
        effects_worth(Cast(prices, me), held.ability.effects)
        for held in abilities(battle, me, "overwatch_set")
        if is_ready(battle, held, me.id)
    )
