"""Whom a power, an item or a trait can be used on, and at what odds (Psychic Power, Use Item)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.board.cells import Area, Cell, bit, disc, distance, holds
from engine.skirmish.definitions import total
from engine.skirmish.odds import Odds
from engine.weirdos.answers import Invoke
from engine.weirdos.definitions.effects import Afflict, Blast, Control, Revive
from engine.weirdos.definitions.kit import Ability, Power, Use
from engine.weirdos.definitions.words import CELL_AIMS
from engine.weirdos.queries import attacks, dice, ground, moves, tables
from engine.weirdos.queries.dice import UNOPPOSED, Pool
from engine.weirdos.reducer import MARK
from engine.weirdos.state import OUT_OF_ACTION, Battle, Figure

ITEM_ACTIONS = 2
_POWER_ACTIONS = 2


class Way(NamedTuple):
    """One use of one of a figure's abilities."""

    user: Figure
    source: str
    ability: Ability
    number: int
    use: Use

    @property
    def answer(self) -> Invoke:
        """The answer that makes this use, with no aim yet."""
        return Invoke(self.user.id, self.source, self.number)

    @property
    def name(self) -> str:
        return self.use.name or self.ability.name

    @property
    def is_power(self) -> bool:
        return isinstance(self.ability, Power)

    @property
    def takes(self) -> int:
        """How many actions the use takes."""
        if not self.is_power:
            return ITEM_ACTIONS
        return max(1, _POWER_ACTIONS + total(self.user.kit.parts("power_actions")))

    def will(self, battle: Battle) -> Pool:
        return dice.will(battle, self.user, *(["psychic"] if self.is_power else []))

    def resistance(self, battle: Battle, target: Figure) -> Pool:
        return dice.will(battle, target, "resisting", *(["psychic"] if self.is_power else []))


def ways(figure: Figure, when: str = "action") -> Iterator[Way]:
    for source, ability in figure.kit.abilities.items():
        for number, use in enumerate(ability.uses):
            if use.when == when:
                yield Way(figure, source, ability, number, use)


def way_of(battle: Battle, answer: Invoke) -> Way:
    user = battle.figures[answer.figure]
    ability = user.kit.abilities[answer.ability]
    return Way(user, answer.ability, ability, answer.way, ability.uses[answer.way])


def fallen(battle: Battle, user: Figure) -> list[Figure]:
    """Whom it could revive, the dearest first."""
    found = (f for f in battle.force(user.seat) if f.fate == OUT_OF_ACTION and not f.revived)
    return sorted(found, key=lambda each: -each.cost)


def why_spent(battle: Battle, way: Way) -> str | None:
    """Why it cannot be used, whatever it is aimed at."""
    if way.use.once_per == "game" and way.source in way.user.used:
        return "That is used up."
    if way.use.once_per == "round" and MARK + way.source in battle.sides[way.user.seat].spent:
        return "That has been used this round."
    if way.use.does(Revive) and not fallen(battle, way.user):
        return "There is nobody to bring back."
    return None


def why_not_on(battle: Battle, way: Way, target: Figure) -> str | None:
    user, use = way.user, way.use
    if target.id == user.id and use.aim != "anyone":
        return "It cannot use that on itself."
    if use.aim == "friend" and target.seat != user.seat:
        return "That is not one of yours."
    if use.aim in ("enemy", "all_enemies") and target.seat == user.seat:
        return "That is one of yours."
    if use.only_hurt and target.ready:
        return "That one is neither down nor staggered."
    if use.does(Control) and not target.ready:
        return "That one is in no state to act."
    return None if target.id == user.id else _why_beyond(battle, way, target)


def _why_beyond(battle: Battle, way: Way, target: Figure) -> str | None:
    user, use = way.user, way.use
    if use.range == 1:
        return None if ground.touches(battle, user, target) else "It is not touching that one."
    if use.range and (gap := distance(user.at, target.at)) > use.range:
        return f"Out of range: it is {gap} cells off, and this reaches {use.range}."
    return ground.why_unseen(battle, user, target) if use.sight else None


def targets(battle: Battle, way: Way) -> list[Figure]:
    """The figures that a use can be aimed at."""
    return [each for each in battle.present if not why_not_on(battle, way, each)]


def subjects(battle: Battle, way: Way, answer: Invoke) -> Sequence[Figure]:
    """The figures that an answer is aimed at, the one that it names first."""
    if way.use.aim in CELL_AIMS:
        return ()
    others = targets(battle, way) if way.use.aim == "all_enemies" else ()
    return [battle.figures[answer.target], *(each for each in others if each.id != answer.target)]


def _suitable(battle: Battle, way: Way) -> Area:
    board = battle.board
    if way.use.aim == "cell":
        return board.all & ~ground.blocking(board)
    return moves.free(battle) if way.use.aim == "free_cell" else ground.obstacles(board)


def area(battle: Battle, way: Way) -> Area:
    """The cells that a use can be aimed at."""
    found = _suitable(battle, way)
    if way.use.range:
        found &= disc(way.user.at, way.use.range)
    return attacks.in_sight(battle, way.user.at, found) if way.use.sight else found


def why_not_at(battle: Battle, way: Way, cell: Cell) -> str:
    if not holds(_suitable(battle, way), cell):
        return (
            "That is not an obstacle." if way.use.aim == "obstacle" else "There is no room there."
        )
    if way.use.range and (gap := distance(way.user.at, cell)) > way.use.range:
        return f"Out of range: it is {gap} cells off, and this reaches {way.use.range}."
    return "No line of sight."


def landings(battle: Battle, obstacle: Cell) -> Area:
    """Where an obstacle can be put."""
    taken = sum({bit(each.at) for each in battle.lying()})
    return moves.flights(battle, obstacle) & ground.bare(battle.board) & ~taken


def blast_of(battle: Battle, way: Way, at: Cell) -> attacks.Attack | None:
    effect = next((each for each in way.use.effects if isinstance(each, Blast)), None)
    return attacks.blast(battle, way.user, at, way.source, effect) if effect else None


def unopposed(own: Pool) -> Odds:
    return Odds({"success": dice.passes(own.pair)}, (own.check, UNOPPOSED.check))


def opposed(way: Way, own: Pool, target: Figure, resistance: Pool) -> Odds:
    success = dice.beats(own.pair, resistance.pair)
    chances: dict[str, Fraction] = {"success": success}
    if isinstance(first := way.use.effects[0], Afflict) and len(way.use.effects) == 1:
        then = tables.once_hit("under_fire", first.by, tables.Condition.of(target))
        chances |= {"hurt": success * then.hurt, "kill": success * then.kill}
    chances["backfire"] = dice.backfires(own.pair, resistance.pair)
    return Odds(chances, (own.check, resistance.check))


def odds(battle: Battle, answer: Invoke) -> Odds | None:
    """Against several figures, they are those against the first."""
    way = way_of(battle, answer)
    if way.use.roll == "unopposed":
        return unopposed(way.will(battle))
    if way.use.roll == "opposed":
        target = subjects(battle, way, answer)[0]
        return opposed(way, way.will(battle), target, way.resistance(battle, target))
    attack = blast_of(battle, way, answer.at)
    return attack.odds() if attack and attack.victims else None
