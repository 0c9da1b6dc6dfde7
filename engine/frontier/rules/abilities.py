"""Firing abilities. What each effect does is in `effects`, which fills `EFFECTS`."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from attrs import define

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries.cell_aims import spot
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.interactions import readiness
from engine.frontier.queries.stats import abilities
from engine.frontier.queries.tallies import inflicter, scaled
from engine.frontier.rules import tracing
from engine.frontier.state import Battle, Figure, FigureId, Held, Underway
from engine.kernel.decisions import Answer, Seat
from engine.kernel.effects import EffectRules
from engine.kernel.rules import Rule, Table, ask

MOST_NESTED = 12
"""Abilities that set each other off are cut short at this depth."""
_ANSWERING = MOST_NESTED // 2
"""The depth at which an answer to another figure's move or attack starts."""
_UNANSWERED = MOST_NESTED + 1
"""The depth of a reply to a reply, at which nothing fires, though a trace hears of it."""
_Turn = tuple[Seat, str]
"""A Posse, and the id of an ability that it shares."""


@define
class Scope:
    """Who is who while a list of effects is carried out. `cause` is the id of their source."""

    cause: str
    me: FigureId = ""
    target: FigureId = ""
    seen: Sequence[FigureId] = ()
    """Whoever made an Order's condition true."""
    watched: bool = False
    """Whether Overwatch may interrupt."""
    moxie: int | None = None
    """What was declared for the first check."""
    cut_short: bool = False
    """Set by an effect to cancel its own repeats."""
    at: Cell | None = None
    """The cell that the ability is aimed at."""
    credit: FigureId = ""
    """Who answers for the harm done, if not `me`."""

    @property
    def author(self) -> FigureId:
        return self.credit or self.me


def subject(battle: Battle, scope: Scope, effect: Effect) -> Figure | None:
    return battle.figures.get(scope.me) if effect.who == "self" else target_of(battle, scope)


def target_of(battle: Battle, scope: Scope) -> Figure | None:
    """The target: a figure, or else the cell that is aimed at."""
    return battle.figures.get(scope.target) or (spot(scope.at) if scope.at else None)


def _subjects(table: Table[Battle], effect: Effect, scope: Scope) -> Iterator[Figure]:
    figure = subject(table.state, scope, effect)
    if figure and figure.on_board:
        yield figure


EFFECTS = EffectRules(_subjects)


def perform(table: Table[Battle], scope: Scope, effects: Sequence[Effect]) -> Rule[None]:
    if table.depth >= MOST_NESTED:
        return
    table.depth += 1
    for written in effects:
        figures = table.state.figures
        effect = scaled(table.state, written, figures.get(scope.me), figures.get(scope.target))
        if effect is None:
            continue
        scope.cut_short = False
        for _ in range(effect.times):
            if not scope.cut_short:
                yield from EFFECTS.perform(table, effect, scope)
    table.depth -= 1


def use(
    table: Table[Battle],
    held: Held,
    me: FigureId,
    target: FigureId = "",
    moxie: int | None = None,
    *,
    at: Cell | None = None,
    credit: FigureId = "",
) -> Rule[None]:
    """Pay for an ability and carry it out."""
    if held.status:
        credit = credit or inflicter(table.state, me, held.status)
    tracing.note(table, held.id, me, target, "fired")
    yield ev.AbilityUsed(held.id, me, target, at=at)
    if held.gear and table.state.content.gear[held.gear].limit:
        yield ev.ItemUsed(me, held.gear)
    if held.ability.moxie:
        yield ev.MoxieChanged(me, -held.ability.moxie, "spent")
    yield from perform(
        table, Scope(held.id, me, target, moxie=moxie, at=at, credit=credit), held.ability.effects
    )


def as_tested(table: Table[Battle]) -> Battle:
    """The battle, with any attack under way, for the conditions of an ability."""
    attack = table.occasion
    return table.state.during(*attack) if isinstance(attack, Underway) else table.state


def is_ready(battle: Battle, held: Held, me: FigureId, target: FigureId = "") -> bool:
    """Whether a triggered ability would fire. A Stunned figure cannot choose to use one."""
    figure = battle.figures.get(me)
    if held.status and figure and held.status not in figure.statuses:
        return False
    if figure and figure.stunned and held.ability.optional:
        return False
    return not readiness(battle, figure, held) and hold(
        battle, held.ability.if_, figure, battle.figures.get(target)
    )


def may_fire(table: Table[Battle], held: Held, me: FigureId, target: FigureId) -> bool:
    """Whether an ability whose trigger has come up is ready. If not, any trace is told why."""
    if table.depth >= MOST_NESTED:
        why: tracing.Outcome = "in_reply" if table.depth == _UNANSWERED else "too_deep"
        tracing.note(table, held.id, me, target, why)
        return False
    battle = as_tested(table)
    if not (ready := is_ready(battle, held, me, target)):
        tracing.note_obstacle(table, battle, held, me, target)
    return ready


def fire(
    table: Table[Battle],
    held: Held,
    me: FigureId = "",
    target: FigureId = "",
    *,
    credit: FigureId = "",
) -> Rule[None]:
    """Use a triggered ability if it is ready and, where there is a choice, wanted."""
    if not may_fire(table, held, me, target):
        return
    figure = table.state.figures.get(me)
    if held.ability.optional and figure and figure.takes_orders:
        free = not (held.ability.moxie or held.gear or held.ability.limit)
        chances: dict[Answer, Fraction] = {an.Pass(): Fraction(0), an.Accept(): Fraction(1)}
        topic = "free_ability" if free else "ability"
        offer = Offer(figure.sheet.seat, topic, chances, figure=me, other=target, about=held.id)
        if (yield from ask(offer)) != an.Accept():
            tracing.note(table, held.id, me, target, "declined")
            return
    yield from use(table, held, me, target, credit=credit)


def trigger(
    table: Table[Battle],
    when: Trigger,
    me: FigureId,
    target: FigureId = "",
    *,
    credit: FigureId = "",
) -> Rule[None]:
    """Fire a figure's abilities for something that it did or suffered."""
    for held in abilities(table.state, table.state.figures[me], when):
        yield from fire(table, held, me, target, credit=credit)


def trigger_world(table: Table[Battle], when: Trigger) -> Rule[None]:
    for held in table.state.rules.get(when, ()):
        yield from fire(table, held)


def trigger_everyone(table: Table[Battle], when: Trigger) -> Rule[None]:
    """Fire the figures' own abilities for a moment in the Round: props, Hostiles, Pioneers."""
    battle = table.state
    figures = (*battle.props, *battle.hostiles, *battle.pioneers)
    waiting = [(figure.id, held) for figure in figures for held in figure.abilities.get(when, ())]
    fired: set[_Turn] = set()
    while waiting:
        place = 0
        if when in ("round_start", "round_end"):
            place = yield from _next_in_line(table.state, waiting)
        me, held = waiting.pop(place)
        if table.state.figures[me].on_board and _takes_turn(table, fired, held, me):
            yield from fire(table, held, me)
            # Nobody is asked to order the copies of a shared ability that is done with.
            waiting = [(m, h) for m, h in waiting if _turn(table.state, h, m) not in fired]


def trigger_each(
    table: Table[Battle],
    when: Trigger,
    figures: Iterable[FigureId],
    target: FigureId = "",
    only: str = "",
) -> Rule[None]:
    """Fire the abilities of several figures, or `only` one, for a thing that concerns them all."""
    fired: set[_Turn] = set()
    for me in figures:
        for held in abilities(table.state, table.state.figures[me], when):
            is_due = table.state.figures[me].on_board and only in ("", held.id)
            if is_due and _takes_turn(table, fired, held, me, target):
                yield from fire(table, held, me, target)


def trigger_deferred(table: Table[Battle]) -> Rule[None]:
    """Fire the triggers that came up in a roll or a push. Outside a Round they lapse."""
    while table.state.deferred:
        due = table.state.deferred[0]
        yield ev.TriggerResumed()
        if table.state.in_a_round:
            yield from trigger_each(table, due.when, due.figures, due.target, due.ability)


def _turn(battle: Battle, held: Held, me: FigureId) -> _Turn:
    return battle.figures[me].sheet.seat, held.id


def _takes_turn(
    table: Table[Battle], fired: set[_Turn], held: Held, me: FigureId, target: FigureId = ""
) -> bool:
    """Whether a figure may fire an ability. A shared one is noted in `fired`, to fire once."""
    if not held.ability.shared:
        return True
    turn = _turn(table.state, held, me)
    if turn in fired or not may_fire(table, held, me, target):
        return False
    fired.add(turn)
    return True


def _next_in_line(battle: Battle, waiting: Sequence[tuple[FigureId, Held]]) -> Rule[int]:
    """The place in `waiting` of the ability to fire next. A player picks among their own.

    An ability that is not ready is on offer too, since one of the others may make it so.
    """
    first = battle.figures[waiting[0][0]]
    if not (first.takes_orders and first.on_board):
        return 0
    own = {figure.id for figure in battle.posse(first.sheet.seat) if figure.on_board}
    places: dict[Answer, int] = {}
    for place, (me, held) in enumerate(waiting):
        is_copy = held.ability.shared and any(waiting[p][1].id == held.id for p in places.values())
        if me in own and not is_copy:
            places.setdefault(an.UseNext(me, held.id), place)
    if len(places) < 2 or not any(is_ready(battle, held, me) for me, held in waiting if me in own):
        return 0
    offer = Offer(first.sheet.seat, "sequence", dict.fromkeys(places, Fraction()))
    return places[(yield from ask(offer))]


def trigger_onlookers(
    table: Table[Battle], when: Trigger, onlookers: Iterable[Figure], target: FigureId
) -> Rule[None]:
    """Fire the own abilities of those still standing, for something that another figure did."""
    fired: set[_Turn] = set()
    for figure in onlookers:
        for held in figure.abilities.get(when, ()):
            figures = table.state.figures
            able = figure.id != target and figures[figure.id].standing and figures[target].on_board
            if able and _takes_turn(table, fired, held, figure.id, target):
                yield from answer(table, fire(table, held, figure.id, target))


def answer(table: Table[Battle], reply: Rule[None]) -> Rule[None]:
    """Carry out a reply to a move or an attack, unless that was itself a reply.

    Ruling: otherwise one shot in a crowd that shoots back would never end.
    """
    if (depth := table.depth) < _ANSWERING or table.trace:
        table.depth = _ANSWERING if depth < _ANSWERING else _UNANSWERED
        yield from reply
        table.depth = depth
