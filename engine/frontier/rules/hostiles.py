"""Hostiles following their Orders (Hostile Activation, Hostile Reactions)."""

from engine.frontier import events as ev
from engine.frontier.definitions.bosses import Say
from engine.frontier.definitions.conditions import Distance, InCover, Trait
from engine.frontier.definitions.effects import Effect, If, branches
from engine.frontier.queries import intent
from engine.frontier.queries.conditions import witnesses
from engine.frontier.queries.stats import check, modifiers
from engine.frontier.rules import checks, overwatch
from engine.frontier.rules.abilities import EFFECTS, Scope, trigger, trigger_each, trigger_onlookers
from engine.frontier.rules.manoeuvres import choose_target
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.rules import Rule, Table, pick

_INSTEAD: dict[Trait, str] = {"dazed": "", "distracted": "provoked"}


def activate_next(table: Table[Battle], waiting: list[Figure]) -> Rule[None]:
    """Activate the next member of a Group, by the Order that its initiative die selects."""
    battle = table.state
    hostile = yield from pick(intent.first_to_act(battle, waiting), "activation")
    order = battle.hostile_sheet(hostile).order_on(battle.initiative[hostile.sheet.entry])
    yield ev.HostileActivated(hostile.id, order)
    if hostile.stunned:
        grit = check(table.state, hostile, "grit")
        steady = yield from checks.passes(table, hostile.id, grit, "autofocus")
        yield ev.Recovered(hostile.id)
        if not steady:
            return
    yield from trigger_each(table, "activation_start", [hostile.id])
    yield from trigger_onlookers(table, "enemy_activates", table.state.pioneers, hostile.id)
    if _opens_the_turn(battle, hostile):
        yield from overwatch.blind_window(table, hostile.id)
    is_same = table.state.figures[hostile.id].sheet.entry == hostile.sheet.entry
    if is_same and (order := (yield from _order_after_all(table.state, hostile.id, order))):
        yield from follow(table, hostile.id, order, watched=True)
    if table.state.figures[hostile.id].on_board:
        yield from trigger(table, "activation_end", hostile.id)
    yield from _finish(table, hostile.id)


def _order_after_all(battle: Battle, me: FigureId, order: str) -> Rule[str]:
    """The id of what a Hostile follows once its traits are counted, or "" for nothing."""
    hostile = battle.figures[me]
    for trait, instead in _INSTEAD.items():
        if hostile.standing and (causes := modifiers(battle, hostile, trait)):
            yield ev.OrderChanged(me, causes[0].rule, instead)
            return instead
    return order


def _opens_the_turn(battle: Battle, hostile: Figure) -> bool:
    done = (battle.figures[each] for each in battle.acted)
    return not any(f.side is hostile.side and f.sheet.entry == hostile.sheet.entry for f in done)


def _finish(table: Table[Battle], me: FigureId) -> Rule[None]:
    """The end of a Hostile's activation or Reaction is recorded only if something ends with it."""
    periods = [boon.lasts for boon in table.state.figures[me].boons]
    periods += [table.state.content.status[name].lasts for name in table.state.figures[me].statuses]
    periods += [use.per for use in table.state.uses if use.figure == me]
    if "activation" in periods:
        yield ev.ActivationEnded(me)


def react(table: Table[Battle], pioneer: FigureId, shot_at: frozenset[FigureId]) -> Rule[None]:
    """Who reacts is settled now. Each must still be able to when its moment comes."""
    waiting = intent.reactions(table.state, table.state.figures[pioneer], shot_at)
    while True:
        battle = table.state
        able = [
            battle.figures[name]
            for name, reaction in waiting.items()
            if intent.can_react(battle, battle.figures[name], battle.figures[pioneer], reaction)
        ]
        if not able:
            return
        hostile = yield from pick(intent.first_to_act(battle, able), "activation")
        reaction = waiting.pop(hostile.id)
        yield from trigger_each(table, "provokes", [pioneer], hostile.id)
        figures = table.state.figures
        if intent.can_react(table.state, figures[hostile.id], figures[pioneer], reaction):
            yield ev.Reacted(hostile.id, reaction, pioneer)
            yield from follow(table, hostile.id, reaction, pioneer if reaction == "engaged" else "")
        yield from _finish(table, hostile.id)


def follow(
    table: Table[Battle], me: FigureId, order: str, target: FigureId = "", watched: bool = False
) -> Rule[None]:
    """Go down an Order's instructions (Hostile Action Instructions)."""
    instructions = table.state.hostile_sheet(table.state.figures[me]).order(order).instructions
    entry, matched = table.state.figures[me].sheet.entry, False
    for place, instruction in enumerate(instructions):
        battle = table.state
        hostile = battle.figures[me]
        if not hostile.standing or hostile.sheet.entry != entry:
            return
        seen = witnesses(battle, instruction.if_, hostile, battle.figures.get(target))
        if seen is None or (instruction.otherwise and matched):
            continue
        yield ev.OrderFollowed(me, order, place)
        scope = Scope(order, me, target, [figure.id for figure in seen], watched)
        for effect in instruction.effects:
            yield from _carry_out(table, scope, effect)
        if instruction.if_ or instruction.otherwise:
            matched = True
            if not instruction.next:
                return


def _carry_out(table: Table[Battle], scope: Scope, effect: Effect) -> Rule[None]:
    scope.cut_short = False
    for _ in range(effect.times):
        if scope.cut_short:
            return
        if scope.watched:
            yield from overwatch.window(table, scope.me)
        if not table.state.figures[scope.me].standing:
            return
        if _needs_target(effect):
            yield from choose_target(table, scope, scope.me)
        yield from EFFECTS.perform(table, effect, scope)


def _needs_target(effect: Effect) -> bool:
    """Whether it, or anything that it may go on to do, refers to the Order's target."""
    if isinstance(effect, Say) and any("{target}" in line for line in effect.lines):
        return True
    if isinstance(effect, If) and any(
        test.who == "target" or isinstance(test, Distance | InCover) for test in effect.if_
    ):
        return True
    return effect.who == "target" or any(map(_needs_target, branches(effect)))
