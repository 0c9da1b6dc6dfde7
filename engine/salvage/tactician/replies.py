"""What it says when a rule asks."""

from collections.abc import Callable
from fractions import Fraction

from engine.board.cells import Cell, bit, cells, first, holds
from engine.kernel.decisions import NOBODY, Answer
from engine.kernel.dice import Stream
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.orders import Pointing
from engine.salvage.queries import attacks, moves, sight, sites
from engine.salvage.state import Battle, Figure
from engine.salvage.tactician import prices
from engine.salvage.tactician.assignments import FRAIL, Assignment
from engine.salvage.tactician.styles import Style
from engine.skirmish.decisions import Choice, Decline

_THRESHOLDS = {"force_combat": 15, "reroll": 25, "bribe": 20, "scramble": 40}
_MOST_EXERTION = 3
_CELLS_WEIGHED = 40


def choose(choice: Choice) -> Answer:
    battle = choice.battle
    assert isinstance(battle, Battle)
    figure, target = battle.figures.get(choice.figure), battle.figures.get(choice.target)
    if isinstance(exert := choice.listed[-1], say.Exert) and figure:
        # Two more, for the Strain that is to come.
        fit = exert.health <= _MOST_EXERTION and figure.health - exert.health > FRAIL + 2
        return exert if fit else Decline()
    if choice.subject in ("won", "held") and figure and target:
        return choice.listed[1] if _would_part(battle, figure, target) else choice.listed[0]
    if choice.subject == "disarm":
        weapons = (each for each in choice.listed if isinstance(each, say.Option))
        return max(weapons, key=lambda each: battle.content.gear[each.word].slots)
    threshold = Fraction(_THRESHOLDS.get(choice.subject, 1), 100)
    advice = choice.advice(threshold)
    return advice.answer if advice.gain >= threshold else choice.declined


def _would_part(battle: Battle, figure: Figure, foe: Figure) -> bool:
    cell = moves.pushed_to(battle, foe, figure.at)
    if figure.id in battle.carried or (cell and holds(sites.hazards(battle, foe), cell)):
        return True
    return foe.id not in battle.carried and (
        prices.of_attack(battle, figure.seat, attacks.fight(battle, figure, foe)) < 0.5
    )


def point(decision: Pointing, stream: Stream, style: Style) -> Answer:
    battle, figure = decision.battle, decision.battle.figures[decision.figure]
    if decision.targets:
        best = max(decision.targets, key=lambda name: _of_target(decision, battle.figures[name]))
        return say.Pick(figure.id, best)
    if decision.subject in ("flame", "grenade"):
        held = forecasts.held(battle, decision.about)
        flame = decision.subject == "flame"
        gain, at = (
            prices.best_flame(battle, figure, held, ~decision.area)
            if flame
            else prices.best_blast(battle, figure, held)
        )
        if holds(decision.area, at) and (gain > 0 or not decision.optional):
            return say.Point(figure.id, at)
        if decision.optional:
            return Decline()
    about = battle.figures.get(decision.about)
    if decision.subject == "carry" and about and about.seat == decision.seat:
        area = decision.area & ~sites.hazards(battle, about) & ~moves.contact(battle, about)
        best_cells = Assignment(battle, about).field.nearest(area) if area else 0
        return say.Point(figure.id, first(best_cells)) if best_cells else Decline()
    spots = list(cells(decision.area))
    if len(spots) > (most := _CELLS_WEIGHED + 10 * style.more_places):
        crowded = list(cells(decision.area & battle.occupied))
        spots = crowded + [stream.choice(spots) for _ in range(most)]
    merit = _merit(decision, about)
    at = max(spots, key=merit)
    return Decline() if decision.optional and merit(at) < 0 else say.Point(figure.id, at)


def _of_target(decision: Pointing, target: Figure) -> float:
    battle, figure = decision.battle, decision.battle.figures[decision.figure]
    if decision.subject == "receiver":
        return -prices.to_exit(target.at, sites.exits(battle, decision.seat))
    if decision.subject in ("another", "thrower"):
        return target.stats["shoot"] + sum(held.gear.slots for held in target.kit)
    if decision.subject == "target":
        return prices.of_shot(battle, figure, target, forecasts.held(battle, decision.about), "")
    return (
        prices.stake(battle, decision.seat, target)
        - bool(sight.foes(battle, target))
        - target.health / 50
    )


def _merit(decision: Pointing, about: Figure | None) -> Callable[[Cell], float]:
    """Loot goes near its own crew and its way out; trouble goes near the others."""
    battle, seat = decision.battle, decision.seat
    lead = sites.lead(battle, seat)

    def spite(cell: Cell) -> float:
        assert about is not None
        drop = battle.board.elevation(about.at) - battle.board.elevation(cell)
        assignment = Assignment(battle, about) if about.seat != NOBODY else None
        delay = (
            prices.progress(assignment, about.at) - prices.progress(assignment, cell)
            if assignment
            else -lead(cell)
        )
        hurt = 5 * holds(sites.hazards(battle, about), cell) + 1.5 * drop * (
            drop >= moves.HURTFUL_FALL
        )
        return delay + hurt

    def havoc(cell: Cell) -> float:
        under = battle.figures_in(sites.circle(cell, 4) | bit(cell))
        return sum(prices.stake(battle, seat, each) for each in under)

    if decision.subject == "carry" and about:
        return spite
    if decision.subject in ("strike_at", "flame", "grenade"):
        return havoc
    if decision.subject == "place_loot":
        exits = sites.exits(battle, seat)
        return lambda cell: lead(cell) - 0.7 * prices.to_exit(cell, exits)
    return (lambda cell: -lead(cell)) if decision.subject == "spawn" else lead
