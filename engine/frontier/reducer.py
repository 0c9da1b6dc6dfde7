"""How each event changes a battle."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.board.board import Board
from engine.frontier import events as ev
from engine.frontier import stacking
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.effects import Period
from engine.frontier.definitions.kit import FISTICUFFS, FISTICUFFS_ID
from engine.frontier.state import (
    Abilities,
    Activation,
    Battle,
    Deferred,
    Figure,
    FigureId,
    Held,
    Phase,
    Side,
    Status,
    Use,
    spare_of,
)
from engine.kernel.derived import fast_evolve
from engine.kernel.reducing import Reducer

_reducer = Reducer[Battle]()
apply = _reducer.apply


def _change(battle: Battle, figure: FigureId, **changes: Any) -> Battle:
    return battle.with_figure(fast_evolve(battle.figures[figure], **changes))


def _note(battle: Battle, figure: FigureId, **changes: Any) -> Battle:
    """Change the activation under way, if it is this figure's."""
    if (activation := battle.activation) is None or activation.figure != figure:
        return battle
    return fast_evolve(
        battle, activations=(*battle.activations[:-1], fast_evolve(activation, **changes))
    )


def _tally(counts: Mapping[str, int], key: str) -> Mapping[str, int]:
    return {**counts, key: counts.get(key, 0) + 1}


def _by_trigger(content: Content, sources: Iterable[tuple[str, str]]) -> Abilities:
    abilities: dict[str, tuple[Held, ...]] = {}
    for name, gear in sources:
        ability = content.ability[name]
        abilities[ability.when] = (*abilities.get(ability.when, ()), Held(name, ability, gear))
    return abilities


def _expire(battle: Battle, period: Period, only: FigureId | None = None) -> Battle:
    """End the boons, statuses and ability limits that last for a period."""
    statuses = battle.content.status
    for figure in battle.figures.values() if only is None else [battle.figures[only]]:
        if figure.boons and any(boon.lasts == period for boon in figure.boons):
            boons = tuple(boon for boon in figure.boons if boon.lasts != period)
            battle = _change(battle, figure.id, boons=boons)
        if ended := [name for name in figure.statuses if statuses[name].lasts == period]:
            battle = battle.with_figure(stacking.without(battle.figures[figure.id], *ended))
    if not battle.uses:
        return battle
    uses = (use for use in battle.uses if use.per != period or only not in (None, use.figure))
    return fast_evolve(battle, uses=tuple(uses))


@_reducer.to
def _mustered(battle: Battle, event: ev.Mustered) -> Battle:
    sheet, content = event.sheet, battle.content
    weapons = {name: content.weapon[name] for name in sheet.weapons}
    if sheet.side is Side.PIONEER:
        weapons[FISTICUFFS_ID] = FISTICUFFS
    elif sheet.side is Side.HOSTILE:
        weapons |= content.hostile[sheet.entry].weapons
    sources = [(name, "") for name in sheet.abilities]
    sources += [(name, gear) for gear in sheet.gear for name in content.gear[gear].abilities]
    figure = Figure(
        id=sheet.id,
        side=sheet.side,
        sheet=sheet,
        weapons=weapons,
        abilities=_by_trigger(content, sources),
        wounds=max(0, min(sheet.wounds, sheet.profile.health - 1)),
        moxie=sheet.profile.moxie,
        special=sheet.profile.special,
        used={item: sheet.spent.count(item) for item in sheet.spent},
    )
    if sheet.part in ("loner", "quarry") and sheet.entry in battle.boss_phases:
        battle = fast_evolve(battle, boss_phases={**battle.boss_phases, sheet.entry: 0})
    if sheet.id in battle.figures:
        # The id is a fallen figure's, and the newcomer has yet to be interrupted.
        pairs = frozenset(pair for pair in battle.interrupted if sheet.id not in pair)
        battle = fast_evolve(battle, interrupted=pairs)
    return battle.with_figure(figure)


@_reducer.to
def _stage_begun(battle: Battle, event: ev.StageBegun) -> Battle:
    battle = _expire(battle, "stage")
    content, setup = battle.content, battle.setup
    stage, board = battle.adventure.stages[event.number - 1], Board(event.layout, content.terrain)
    figures = {f.id: _carried_over(f) for f in battle.figures.values() if _goes_on(f)}
    for prop in battle.props:
        kept = any(zone.area & prop.area for zone in stage.keep)
        if kept and board.terrain_id(prop.at) == battle.board.terrain_id(prop.at):
            figures[prop.id] = prop
    rules = [*battle.adventure.abilities, *stage.abilities, *battle.setting.abilities]
    if setup.complication:
        rules += content.complication[setup.complication].abilities
    return fast_evolve(
        battle,
        board=board,
        figures=figures,
        # The ids of those left behind are used again.
        uses=tuple(use for use in battle.uses if not use.figure or use.figure in figures),
        rules=_by_trigger(content, ((name, "") for name in rules)),
        stage_number=event.number,
        round=0,
        hideout=tuple(name for name, figure in figures.items() if figure.side is Side.HOSTILE),
        arrivals={},
        grenades=(),
        boss_phases={},
        hostiles_nixed=0,
        exits=(),
    )


def _goes_on(figure: Figure) -> bool:
    """Whether a Pioneer, ally or Hostile belongs in the next Stage."""
    if figure.sheet.part == "ally":
        return figure.on_board
    return figure.sheet.part == "regular" and figure.side is not Side.PROP


def _carried_over(figure: Figure) -> Figure:
    if figure.side is Side.HOSTILE:
        return _made_whole(figure, Status.WAITING)
    status = Status.WAITING if figure.on_board else figure.status
    return fast_evolve(figure, status=status, overwatch=0, carrying="", moxie_earned=0)


def _made_whole(hostile: Figure, status: Status) -> Figure:
    special = hostile.sheet.profile.special
    return fast_evolve(
        stacking.without(hostile, *hostile.statuses),
        counters={},
        status=status,
        wounds=0,
        stunned=False,
        risen=False,
        special=special,
        boons=(),
        carrying="",
        used={},
        fired={},
    )


@_reducer.to
def _deployed(battle: Battle, event: ev.Deployed) -> Battle:
    figure = battle.figures[event.figure]
    if figure.id in battle.hideout:
        figure = _made_whole(figure, Status.DEPLOYED)
        hideout = tuple(name for name in battle.hideout if name != figure.id)
        battle = _unmarked(fast_evolve(battle, hideout=hideout), figure.id)
    return battle.with_figure(fast_evolve(figure, status=Status.DEPLOYED, at=event.at))


def _unmarked(battle: Battle, hostile: FigureId) -> Battle:
    arrivals = {name: at for name, at in battle.arrivals.items() if name != hostile}
    return fast_evolve(battle, arrivals=arrivals)


@_reducer.to
def _arrival_marked(battle: Battle, event: ev.ArrivalMarked) -> Battle:
    return fast_evolve(battle, arrivals={**battle.arrivals, event.figure: event.at})


@_reducer.to
def _arrival_blocked(battle: Battle, event: ev.ArrivalBlocked) -> Battle:
    return _unmarked(battle, event.figure)


@_reducer.to
def _bonus_earned(battle: Battle, event: ev.BonusEarned) -> Battle:
    return fast_evolve(battle, bonuses=(*battle.bonuses, event.bonus))


@_reducer.to
def _phase_begun(battle: Battle, event: ev.PhaseBegun) -> Battle:
    return fast_evolve(battle, phase=event.phase, acted=frozenset(), passed=frozenset(), turn=None)


@_reducer.to
def _round_begun(battle: Battle, event: ev.RoundBegun) -> Battle:
    for figure in battle.figures.values():
        if figure.moxie_earned or figure.moved:
            battle = _change(battle, figure.id, moxie_earned=0, moved=False)
    return fast_evolve(battle, round=event.number, is_round_open=True)


@_reducer.to
def _round_ended(battle: Battle, event: ev.RoundEnded) -> Battle:
    return fast_evolve(
        _expire(_expire(battle, "activation"), "round"),
        is_round_open=False,
        initiative={},
        had_turn=frozenset(),
        dared=frozenset(),
        interrupted=frozenset(),
        frakked=(),
    )


@_reducer.to
def _initiative_taken(battle: Battle, event: ev.InitiativeTaken) -> Battle:
    return fast_evolve(battle, initiative={**battle.initiative, event.side: event.face})


@_reducer.to
def _turn_begun(battle: Battle, event: ev.TurnBegun) -> Battle:
    return fast_evolve(battle, turn=event.side, had_turn=battle.had_turn | {event.side})


@_reducer.to
def _turn_ended(battle: Battle, event: ev.TurnEnded) -> Battle:
    return fast_evolve(battle, turn=None)


@_reducer.to
def _passed(battle: Battle, event: ev.Passed) -> Battle:
    return fast_evolve(battle, passed=battle.passed | {event.seat})


@_reducer.to
def _adventure_failed(battle: Battle, event: ev.AdventureFailed) -> Battle:
    return fast_evolve(battle, failure=event.reason)


@_reducer.to
def _battle_ended(battle: Battle, event: ev.BattleEnded) -> Battle:
    return fast_evolve(battle, outcome=event.outcome, phase=Phase.OVER)


@_reducer.to
def _dared(battle: Battle, event: ev.Dared) -> Battle:
    return fast_evolve(battle, dared=battle.dared | {event.figure})


@_reducer.to
def _activation_begun(battle: Battle, event: ev.ActivationBegun) -> Battle:
    activation = Activation(event.figure, event.purpose, event.actions, event.free_move)
    acted = battle.acted | {event.figure} if event.purpose == "standard" else battle.acted
    return fast_evolve(battle, activations=(*battle.activations, activation), acted=acted)


@_reducer.to
def _action_taken(battle: Battle, event: ev.ActionTaken) -> Battle:
    activation = battle.activations[-1]
    free_move = activation.free_move and not event.free_move
    return _note(battle, event.figure, actions=activation.actions - event.cost, free_move=free_move)


@_reducer.to
def _activation_ended(battle: Battle, event: ev.ActivationEnded) -> Battle:
    battle = fast_evolve(battle, activations=battle.activations[:-1])
    return battle if battle.activations else _expire(battle, "activation", event.figure)


@_reducer.to
def _hostile_activated(battle: Battle, event: ev.HostileActivated) -> Battle:
    return fast_evolve(battle, acted=battle.acted | {event.figure})


@_reducer.to
def _ability_used(battle: Battle, event: ev.AbilityUsed) -> Battle:
    if (limit := battle.content.ability[event.ability].limit) is None:
        return battle
    return fast_evolve(battle, uses=(*battle.uses, Use(event.figure, event.ability, limit.per)))


@_reducer.to
def _item_used(battle: Battle, event: ev.ItemUsed) -> Battle:
    return _change(battle, event.figure, used=_tally(battle.figures[event.figure].used, event.item))


@_reducer.to
def _spare_used(battle: Battle, event: ev.SpareUsed) -> Battle:
    used = _tally(battle.figures[event.figure].used, spare_of(event.weapon))
    return _change(battle, event.figure, used=used)


@_reducer.to
def _shot_spent(battle: Battle, event: ev.ShotSpent) -> Battle:
    fired = _tally(battle.figures[event.figure].fired, event.weapon)
    return _change(battle, event.figure, fired=fired)


@_reducer.to
def _reloaded(battle: Battle, event: ev.Reloaded) -> Battle:
    fired = {**battle.figures[event.figure].fired, event.weapon: 0}
    return _change(battle, event.figure, fired=fired)


@_reducer.to
def _overwatch_set(battle: Battle, event: ev.OverwatchSet) -> Battle:
    return _change(battle, event.figure, overwatch=battle.figures[event.figure].overwatch + 1)


@_reducer.to
def _interrupted(battle: Battle, event: ev.Interrupted) -> Battle:
    left = battle.figures[event.figure].overwatch - event.tokens
    battle = _change(battle, event.figure, overwatch=left)
    return fast_evolve(battle, interrupted=battle.interrupted | {(event.figure, event.hostile)})


@_reducer.to
def _moved(battle: Battle, event: ev.Moved) -> Battle:
    return _change(battle, event.figure, at=event.path[-1], moved=True)


@_reducer.to
def _swapped(battle: Battle, event: ev.Swapped) -> Battle:
    one, other = battle.figures[event.figure], battle.figures[event.target]
    return battle.with_figure(one.moved_to(other.at)).with_figure(other.moved_to(one.at))


@_reducer.to
def _exited(battle: Battle, event: ev.Exited) -> Battle:
    figure = battle.figures[event.figure]
    exits = battle.exits if figure.is_familiar else (*battle.exits, figure.at)
    return fast_evolve(_change(battle, figure.id, status=Status.EXITED, overwatch=0), exits=exits)


@_reducer.to
def _fled(battle: Battle, event: ev.Fled) -> Battle:
    return _change(battle, event.figure, status=Status.FLED, overwatch=0)


@_reducer.to
def _attacked(battle: Battle, event: ev.Attacked) -> Battle:
    if (activation := battle.activation) is None:
        return battle
    if event.manner == "charge":
        return _note(battle, event.attacker, charged=True)
    if event.manner != "ranged":
        return battle
    shot_at, faced_off = activation.shot_at | {event.target}, activation.faced_off
    return _note(battle, event.attacker, shot_at=shot_at, faced_off=faced_off or event.faced_off)


@_reducer.to
def _launched(battle: Battle, event: ev.Launched) -> Battle:
    if (activation := battle.activation) is None or not event.target:
        return battle
    shot_at, faced_off = activation.shot_at | {event.target}, activation.faced_off
    return _note(battle, event.figure, shot_at=shot_at, faced_off=faced_off or event.faced_off)


@_reducer.to
def _grenade_landed(battle: Battle, event: ev.GrenadeLanded) -> Battle:
    return fast_evolve(battle, grenades=(*battle.grenades, event.grenade))


@_reducer.to
def _exploded(battle: Battle, event: ev.Exploded) -> Battle:
    grenades = list(battle.grenades)
    if event.source in grenades:
        grenades.remove(event.source)
    return fast_evolve(battle, grenades=tuple(grenades))


@_reducer.to
def _wounded(battle: Battle, event: ev.Wounded) -> Battle:
    return _change(battle, event.figure, wounds=battle.figures[event.figure].wounds + event.amount)


@_reducer.to
def _nixed(battle: Battle, event: ev.Nixed) -> Battle:
    figure = battle.figures[event.figure]
    wounds = figure.sheet.profile.health
    battle = _change(
        battle, figure.id, status=Status.NIXED, wounds=wounds, stunned=False, overwatch=0
    )
    if battle.grenades:
        live = (each for each in battle.grenades if not (each.cells and each.thrower == figure.id))
        battle = fast_evolve(battle, grenades=tuple(live))
    if figure.side is not Side.HOSTILE:
        return battle
    hideout = (*battle.hideout, figure.id) if figure.sheet.part == "regular" else battle.hideout
    battle = fast_evolve(battle, hideout=hideout, hostiles_nixed=battle.hostiles_nixed + 1)
    return _note(battle, event.by, nixed=True)


@_reducer.to
def _healed(battle: Battle, event: ev.Healed) -> Battle:
    figure = battle.figures[event.figure]
    if figure.status is Status.NIXED:
        battle = battle.with_figure(stacking.without(figure, *figure.statuses))
    status = Status.WAITING if figure.status is Status.NIXED else figure.status
    return _change(battle, figure.id, wounds=figure.wounds - event.amount, status=status)


@_reducer.to
def _stunned(battle: Battle, event: ev.Stunned) -> Battle:
    return _change(battle, event.figure, stunned=True, overwatch=0)


@_reducer.to
def _recovered(battle: Battle, event: ev.Recovered) -> Battle:
    return _change(battle, event.figure, stunned=False)


@_reducer.to
def _moxie_changed(battle: Battle, event: ev.MoxieChanged) -> Battle:
    figure = battle.figures[event.figure]
    earned = figure.moxie_earned + max(event.by, 0)
    if event.reason == "spent" and "moxie_spent" in (*figure.abilities, *battle.rules):
        battle = _defer(battle, Deferred("moxie_spent", (figure.id,)))
    return _change(battle, figure.id, moxie=figure.moxie + event.by, moxie_earned=earned)


def _defer(battle: Battle, trigger: Deferred) -> Battle:
    return fast_evolve(battle, deferred=(*battle.deferred, trigger))


@_reducer.to
def _trigger_deferred(battle: Battle, event: ev.TriggerDeferred) -> Battle:
    return _defer(battle, event.trigger)


@_reducer.to
def _trigger_resumed(battle: Battle, event: ev.TriggerResumed) -> Battle:
    return fast_evolve(battle, deferred=battle.deferred[1:])


@_reducer.to
def _frak_spent(battle: Battle, event: ev.FrakSpent) -> Battle:
    frak = tuple(left - (seat == event.seat) for seat, left in enumerate(battle.frak))
    frakked = (*battle.frakked, event.seat) if event.on == "reroll" else battle.frakked
    return fast_evolve(battle, frak=frak, frakked=frakked)


@_reducer.to
def _special_changed(battle: Battle, event: ev.SpecialChanged) -> Battle:
    return _change(battle, event.figure, special=battle.figures[event.figure].special + event.by)


@_reducer.to
def _boon_gained(battle: Battle, event: ev.BoonGained) -> Battle:
    return _change(battle, event.figure, boons=(*battle.figures[event.figure].boons, event.boon))


@_reducer.to
def _status_changed(battle: Battle, event: ev.StatusChanged) -> Battle:
    figure = battle.figures[event.figure]
    return battle.with_figure(
        stacking.with_stacks(battle.content, figure, event.status, event.stacks, event.by)
    )


@_reducer.to
def _counter_changed(battle: Battle, event: ev.CounterChanged) -> Battle:
    if not event.figure:
        return fast_evolve(battle, counters={**battle.counters, event.counter: event.value})
    counters = {**battle.figures[event.figure].counters, event.counter: event.value}
    return _change(battle, event.figure, counters=counters)


@_reducer.to
def _prop_activated(battle: Battle, event: ev.PropActivated) -> Battle:
    return _change(battle, event.figure, activated=True)


@_reducer.to
def _terrain_changed(battle: Battle, event: ev.TerrainChanged) -> Battle:
    layout = battle.board.layout
    for cell in event.cells:
        layout = layout.with_terrain(cell, event.terrain)
    return fast_evolve(battle, board=Board(layout, battle.content.terrain))


@_reducer.to
def _removed(battle: Battle, event: ev.Removed) -> Battle:
    return _change(battle, event.figure, status=Status.EXITED)


@_reducer.to
def _picked_up(battle: Battle, event: ev.PickedUp) -> Battle:
    battle = _change(battle, event.prop, status=Status.CARRIED)
    return _change(battle, event.figure, carrying=event.prop)


@_reducer.to
def _dropped(battle: Battle, event: ev.Dropped) -> Battle:
    battle = _change(battle, event.prop, status=Status.DEPLOYED, at=event.at)
    return _change(battle, event.figure, carrying="")


@_reducer.to
def _frak_changed(battle: Battle, event: ev.FrakChanged) -> Battle:
    frak = (left + event.by * (seat == event.seat) for seat, left in enumerate(battle.frak))
    return fast_evolve(battle, frak=tuple(frak))


@_reducer.to
def _became(battle: Battle, event: ev.Became) -> Battle:
    old, group = battle.figures[event.figure], event.sheet.entry
    mustered = _mustered(battle, ev.Mustered(event.sheet))
    new = mustered.figures[old.id]
    battle = _change(
        fast_evolve(battle, boss_phases=mustered.boss_phases),
        old.id,
        sheet=new.sheet,
        weapons=new.weapons,
        former_weapons={**old.former_weapons, **old.weapons},
        abilities=new.abilities,
        statuses={},
        special=new.special,
        wounds=0,
        used={},
        fired={},
        at=event.at,
    )
    if group in battle.initiative or old.sheet.entry not in battle.initiative:
        return battle
    # It takes its die along, and gets no second turn.
    initiative = {**battle.initiative, group: battle.initiative[old.sheet.entry]}
    had_turn = battle.had_turn | {group} if old.id in battle.acted else battle.had_turn
    return fast_evolve(battle, initiative=initiative, had_turn=had_turn)


@_reducer.to
def _boss_phase_begun(battle: Battle, event: ev.BossPhaseBegun) -> Battle:
    entry = battle.figures[event.figure].sheet.entry
    return fast_evolve(battle, boss_phases=_tally(battle.boss_phases, entry))


@_reducer.to
def _rose(battle: Battle, event: ev.Rose) -> Battle:
    full = battle.figures[event.figure].sheet.profile.health
    return _change(battle, event.figure, wounds=full - event.health, risen=True)


@_reducer.to
def _said(battle: Battle, event: ev.Said) -> Battle:
    return fast_evolve(battle, spoken=_tally(battle.spoken, event.line))
