"""How each event changes a battle."""

from collections.abc import Mapping
from typing import TypeVar

from engine.board.board import Board
from engine.heroes import events as ev
from engine.heroes.cards import FACE_DOWN, is_wild
from engine.heroes.kit import kit_of
from engine.heroes.mustering import figure_of
from engine.heroes.state import SPENT, Battle, Play
from engine.kernel.derived import fast_evolve
from engine.kernel.reducing import Reducer
from engine.skirmish import events as shared

T = TypeVar("T")
K = TypeVar("K")

REDUCER = Reducer[Battle](shared.REDUCER)


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    if not 0 <= place <= len(items):
        raise ValueError(f"there is no place {place}")
    return (*items[:place], item, *items[place + 1 :])


def _counted(counts: Mapping[K, int], key: K, count: int) -> Mapping[K, int]:
    return {each: n for each, n in {**counts, key: count}.items() if n}


def _without_card(battle: Battle, seat: int, card: str) -> Battle:
    hand = list(battle.hands[seat])
    hand.remove(card if card in hand else FACE_DOWN)
    return fast_evolve(battle, hands=_put(battle.hands, seat, tuple(hand)))


@REDUCER.to
def phase_begun(battle: Battle, event: ev.PhaseBegun) -> Battle:
    return fast_evolve(battle, phase=event.phase)


@REDUCER.to
def order_set(battle: Battle, event: ev.OrderSet) -> Battle:
    return fast_evolve(battle, order=event.order)


@REDUCER.to
def round_begun(battle: Battle, event: shared.RoundBegun) -> Battle:
    figures = {
        name: fast_evolve(each, used_this_turn=(), card="", actions=0, taken=0, spare=0, done=False)
        for name, each in battle.figures.items()
    }
    return fast_evolve(
        battle,
        round=event.number,
        figures=figures,
        hands=((),) * len(battle.hands),
        plans=("",) * len(battle.plans),
        call="",
        played=(),
        discards=(),
        watchers=(),
        towed={},
    )


@REDUCER.to
def dealt(battle: Battle, event: ev.Dealt) -> Battle:
    return fast_evolve(battle, hands=_put(battle.hands, event.seat, event.cards))


@REDUCER.to
def discarded(battle: Battle, event: ev.Discarded) -> Battle:
    discards = (*battle.discards, (event.seat, event.card))
    return fast_evolve(_without_card(battle, event.seat, event.card), discards=discards)


@REDUCER.to
def ace_planned(battle: Battle, event: ev.AcePlanned) -> Battle:
    return fast_evolve(battle, plans=_put(battle.plans, event.seat, event.card))


@REDUCER.to
def rank_called(battle: Battle, event: ev.RankCalled) -> Battle:
    return fast_evolve(battle, call=event.rank)


@REDUCER.to
def card_played(battle: Battle, event: ev.CardPlayed) -> Battle:
    plans = _put(battle.plans, event.seat, "") if is_wild(event.card) else battle.plans
    play = Play(event.seat, event.card, event.stands_for)
    battle = _without_card(battle, event.seat, event.card)
    return fast_evolve(battle, play=play, played=(*battle.played, play), plans=plans)


@REDUCER.to
def activated(battle: Battle, event: ev.Activated) -> Battle:
    if battle.play is None:
        raise ValueError("no card has been played")
    play = battle.play._replace(group=battle.figures[event.figure].group)
    battle = battle.changed(event.figure, card=play.stands_for, actions=event.actions)
    return fast_evolve(battle, play=play)


@REDUCER.to
def acted(battle: Battle, event: ev.Acted) -> Battle:
    figure = battle.figures[event.figure]
    left, taken = figure.actions - event.actions, figure.taken + event.actions
    return fast_evolve(battle.changed(figure.id, actions=left, taken=taken), active=figure.id)


@REDUCER.to
def strode(battle: Battle, event: ev.Strode) -> Battle:
    return battle.changed(event.figure, spare=battle.figures[event.figure].spare + event.spare)


@REDUCER.to
def finished(battle: Battle, event: ev.Finished) -> Battle:
    marks = battle.figures[event.figure].marks - {"aiming"}
    active = "" if battle.active == event.figure else battle.active
    return fast_evolve(
        battle.changed(event.figure, done=True, actions=0, marks=marks), active=active
    )


@REDUCER.to
def card_spent(battle: Battle, event: ev.CardSpent) -> Battle:
    return fast_evolve(battle, play=None, active="")


@REDUCER.to
def used(battle: Battle, event: ev.Used) -> Battle:
    figure = battle.figures[event.figure]
    if event.per == "game":
        return battle.changed(figure.id, used=(*figure.used, event.what))
    return battle.changed(figure.id, used_this_turn=(*figure.used_this_turn, event.what))


@REDUCER.to
def rerolled(battle: Battle, event: ev.Rerolled) -> Battle:
    if event.using != "renown":
        return battle
    seat = battle.figures[event.figure].seat
    tally = battle.tallies[seat]
    tally = tally._replace(spent=tally.spent + 1, spent_in=battle.round)
    return fast_evolve(battle, tallies=_put(battle.tallies, seat, tally))


@REDUCER.to
def marked(battle: Battle, event: ev.Marked) -> Battle:
    marks = battle.figures[event.figure].marks
    return battle.changed(
        event.figure, marks=marks | {event.mark} if event.on else marks - {event.mark}
    )


@REDUCER.to
def watch_set(battle: Battle, event: ev.WatchSet) -> Battle:
    others = tuple(each for each in battle.watchers if each != event.figure)
    watcher = battle.figures[event.figure].id
    return fast_evolve(battle, watchers=(*others, watcher) if event.on else others)


@REDUCER.to
def shock_set(battle: Battle, event: ev.ShockSet) -> Battle:
    return battle.changed(event.figure, shock=event.shock)


@REDUCER.to
def wounded(battle: Battle, event: ev.Wounded) -> Battle:
    return battle.changed(event.figure, wounds=battle.figures[event.figure].wounds + 1)


@REDUCER.to
def healed(battle: Battle, event: ev.Healed) -> Battle:
    return battle.changed(event.figure, wounds=max(0, battle.figures[event.figure].wounds - 1))


@REDUCER.to
def ammo_set(battle: Battle, event: ev.AmmoSet) -> Battle:
    empty = _counted(battle.figures[event.figure].empty, event.gun, event.markers)
    return battle.changed(event.figure, empty=empty)


@REDUCER.to
def rounds_set(battle: Battle, event: ev.RoundsSet) -> Battle:
    rounds = {**battle.figures[event.figure].rounds, event.gun: event.rounds}
    return battle.changed(event.figure, rounds=rounds)


@REDUCER.to
def drew(battle: Battle, event: ev.Drew) -> Battle:
    return battle.changed(event.figure, in_hand=event.gun)


@REDUCER.to
def lost(battle: Battle, event: ev.Lost) -> Battle:
    figure = battle.figures[event.figure]
    gone = figure.lost | {event.what}
    kit = kit_of(battle.content, figure.sheet, gone)
    in_hand = figure.in_hand if figure.in_hand in kit.carried else ""
    return battle.changed(figure.id, lost=gone, kit=kit, in_hand=in_hand)


@REDUCER.to
def refitted(battle: Battle, event: ev.Refitted) -> Battle:
    figure = battle.figures[event.figure]
    kit = kit_of(battle.content, event.sheet, figure.lost)
    in_hand = figure.in_hand if figure.in_hand in kit.carried else next(iter(kit.carried), "")
    return battle.changed(figure.id, sheet=event.sheet, kit=kit, in_hand=in_hand)


@REDUCER.to
def joined(battle: Battle, event: ev.Joined) -> Battle:
    seat = battle.seats[event.seat]
    return battle.with_figure(
        figure_of(battle.content, event.figure, seat, event.sheet, event.group)
    )


@REDUCER.to
def teamed(battle: Battle, event: ev.Teamed) -> Battle:
    group = battle.figures[event.serves].group if event.serves else event.figure
    return battle.changed(event.figure, serves=event.serves, group=group)


@REDUCER.to
def turned(battle: Battle, event: ev.Turned) -> Battle:
    figure = battle.figures[event.figure]
    seat = battle.figures[event.master].seat if event.master else figure.owner
    return battle.changed(figure.id, seat=seat, master=event.master, serves="", done=True)


@REDUCER.to
def restored(battle: Battle, event: ev.Restored) -> Battle:
    old = battle.figures[event.figure]
    new = figure_of(battle.content, old.id, old.owner, old.sheet, old.group)
    return battle.with_figure(fast_evolve(new, name=old.name, member=old.member, rounds=old.rounds))


@REDUCER.to
def searched(battle: Battle, event: ev.Searched) -> Battle:
    left = tuple(each for each in battle.unsearched if each != event.token)
    return fast_evolve(battle, unsearched=left, searches=battle.searches + bool(event.figure))


@REDUCER.to
def towed(battle: Battle, event: ev.Towed) -> Battle:
    cells = battle.towed.get(event.token, 0) + event.cells
    return fast_evolve(battle, towed=_counted(battle.towed, event.token, cells))


@REDUCER.to
def armed(battle: Battle, event: ev.Armed) -> Battle:
    return fast_evolve(
        battle, armed={**battle.armed, event.token: battle.figures[event.figure].seat}
    )


@REDUCER.to
def traded(battle: Battle, event: ev.Traded) -> Battle:
    return fast_evolve(battle, traded=True)


@REDUCER.to
def delivered(battle: Battle, event: ev.Delivered) -> Battle:
    team = battle.teams[battle.figures[event.figure].seat]
    return fast_evolve(battle, deliveries=(*battle.deliveries, team))


@REDUCER.to
def terrain_changed(battle: Battle, event: ev.TerrainChanged) -> Battle:
    layout = battle.board.layout
    for cell in event.cells:
        level = 0 if event.levelled else None
        layout = layout.with_terrain(shared.on_board(battle, cell), event.terrain, level)
    return fast_evolve(battle, board=Board(layout, battle.content.terrain))


@REDUCER.to
def battered(battle: Battle, event: ev.Battered) -> Battle:
    count = battle.damage.get(event.at, 0) + 1
    return fast_evolve(
        battle, damage=_counted(battle.damage, shared.on_board(battle, event.at), count)
    )


@REDUCER.to
def task_failed(battle: Battle, event: ev.TaskFailed) -> Battle:
    count = SPENT if event.for_good else battle.failures.get(event.at, 0) + 1
    return fast_evolve(
        battle, failures=_counted(battle.failures, shared.on_board(battle, event.at), count)
    )


@REDUCER.to
def fire_set(battle: Battle, event: ev.FireSet) -> Battle:
    structure = shared.on_board(battle, event.structure)
    return fast_evolve(battle, fires=_counted(battle.fires, structure, event.markers))


@REDUCER.to
def smoke_set(battle: Battle, event: ev.SmokeSet) -> Battle:
    cloud, clouds = (shared.on_board(battle, event.at), event.radius), list(battle.smoke)
    if event.on:
        clouds.append(cloud)
    else:
        clouds.remove(cloud)
    return fast_evolve(battle, smoke=tuple(clouds))


@REDUCER.to
def room_cleared(battle: Battle, event: ev.RoomCleared) -> Battle:
    return fast_evolve(battle, cleared=(*battle.cleared, event.room))


@REDUCER.to
def storm_set(battle: Battle, event: ev.StormSet) -> Battle:
    return fast_evolve(battle, storm=event.on)


@REDUCER.to
def allies_due(battle: Battle, event: ev.AlliesDue) -> Battle:
    return fast_evolve(battle, allies_due=event.groups)


@REDUCER.to
def clock_set(battle: Battle, event: ev.ClockSet) -> Battle:
    return fast_evolve(battle, last_turn=event.last_turn)


@REDUCER.to
def earned(battle: Battle, event: ev.Earned) -> Battle:
    tally = battle.tallies[event.seat]
    tally = tally._replace(earned=tally.earned + event.renown)
    return fast_evolve(battle, tallies=_put(battle.tallies, event.seat, tally))


@REDUCER.to
def shooting_begun(battle: Battle, event: ev.ShootingBegun) -> Battle:
    return fast_evolve(battle, shots_fired=True)
