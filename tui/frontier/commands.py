"""The commands of a Pioneer who can act, each with its targets and its overlay."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import inf

from attrs import evolve

from engine.board.cells import Area, Cell, area_of, cells, disc, distance
from engine.board.sight import field_of_view
from engine.frontier import answers as an
from engine.frontier.definitions import world
from engine.frontier.definitions.kit import FISTICUFFS_ID
from engine.frontier.queries import arms, attacks, goals, space
from engine.frontier.queries.interactions import readiness
from engine.frontier.queries.sight import eye
from engine.frontier.queries.stats import abilities
from engine.frontier.state import Held
from engine.frontier.tactician import weights
from tui.frontier import words
from tui.frontier.aim_refusals import aim_refusal
from tui.frontier.planner import Planner
from tui.frontier.suggestions import Suggestion, ranked
from tui.frontier.tools import Use, UseRank
from tui.presenting.battle import Command, Layer, Plan
from tui.toolkit import keys
from tui.toolkit.text import Span, line

_MOVE_AND_FIRE = "Move and fire"
_NOTHING_TO_USE = "There is nothing here to use."
_NO_TARGET = "Aim at a target. Tab finds the next."


def _at_once(planner: Planner, action: str, answer: an.Action) -> Command:
    label, refusal = type(answer).__name__, planner.repertoire.refusal(answer)
    return Command(
        action, label, lambda *_: planner.of(answer), refusal=refusal, verb=label.lower()
    )


def _moves(planner: Planner) -> Iterator[Command]:
    yield Command(
        "move",
        "Move",
        lambda cell, _: planner.move(cell),
        lambda: planner.suggestions.destinations,
        partial(reach_layers, planner),
        planner.repertoire.hindrance(an.Move),
        verb="move",
    )


def _overwatch(planner: Planner) -> Iterator[Command]:
    yield _at_once(planner, "overwatch", an.Overwatch(planner.figure.id))


def _rallies(planner: Planner) -> Iterator[Command]:
    if planner.figure.stunned:
        yield _at_once(planner, "rally", an.Focus(planner.figure.id))
    yield _at_once(planner, "rally", an.Rally(planner.figure.id))


def reach_layers(planner: Planner) -> list[Layer]:
    if planner.repertoire.hindrance(an.Move) and not planner.repertoire.hindrance(an.Withdraw):
        return [Layer(planner.repertoire.escapes, "next_reach", "next_reach")]
    ring = planner.routes.ring
    return [Layer(ring(2), "next_reach", "next_reach"), Layer(ring(1), "reach", "reach")]


def _open(planner: Planner, kind: type[an.Attack | an.Charge]) -> list[Suggestion]:
    return [each for each in planner.suggestions.from_here if type(each.action) is kind]


def _aimed(planner: Planner, kind: type[an.Attack | an.Charge], weapon: str, label: str) -> Command:
    battle, figure, repertoire = planner.battle, planner.figure, planner.repertoire
    open_ = [each.action for each in _open(planner, kind) if each.action.weapon == weapon]

    def plan(cell: Cell, boost: int) -> Plan:
        if (target := space.figure_at(battle, cell)) is None:
            return planner.looking(cell, _NO_TARGET)
        return planner.of(kind(figure.id, weapon, target.id), boost, cell)

    def in_range() -> list[Layer]:
        arm = figure.weapons[weapon]
        most = arms.max_range(battle, figure, arm)
        seen = field_of_view(battle.board, figure.at, most, eye(figure)) & battle.board.ground
        near = disc(figure.at, arm.min_range - 1) if arm.min_range else 0
        return [Layer(seen & ~near, "next_reach", "next_reach")] if kind is an.Attack else []

    refusal = repertoire.hindrance(kind) or attacks.weapon_refusal(figure, weapon)
    if not refusal and not open_:
        nearest = min(battle.hostiles, key=lambda hostile: space.gap(figure, hostile), default=None)
        refusal = (
            nearest and repertoire.refusal(kind(figure.id, weapon, nearest.id))
        ) or "There is no Hostile on the board."
    stops = [battle.figures[each.target].at for each in open_]
    action, verb = ("attack", "fire") if kind is an.Attack else ("charge", "charge")
    return Command(action, label, plan, lambda: stops, in_range, refusal, verb=verb)


def _best_first(planner: Planner, kind: type[an.Attack | an.Charge]) -> list[str]:
    """The weapons in the order of the best attack that each has, without needless fists."""
    figure = planner.figure
    useful = [each.action.weapon for each in _open(planner, kind)]
    names = dict.fromkeys([*useful, *figure.weapons])
    return [n for n in names if n != FISTICUFFS_ID or not attacks.weapon_refusal(figure, n)]


def _attacks(planner: Planner) -> list[Command]:
    """The commands under the attack key. The first is the one that can be trusted."""
    weapons, suggestions = planner.figure.weapons, planner.suggestions
    guns = []
    for name in _best_first(planner, an.Attack):
        if weapons[name].pattern != "grenade":
            single = _aimed(planner, an.Attack, name, weapons[name].name)
            guns += [single, _split(planner, name, single)] if weapons[name].split else [single]
    lobs = {name: _lob(planner, name) for name in weapons if weapons[name].pattern == "grenade"}
    shots = suggestions.shots
    if shots and not shots[0].flaw:
        standing = suggestions.standing_shot
        if shots[0].via and standing and not standing.is_on_scenery:
            return [*_with_a_better_shot(planner, guns[0]), *guns[1:], *lobs.values()]
        if shots[0].via:
            return [_suggesting(planner, _MOVE_AND_FIRE, shots), *guns, *lobs.values()]
        if any(each.via and not each.flaw for each in shots):
            guns.append(_suggesting(planner, _MOVE_AND_FIRE, suggestions.moving_shots))
        return [*guns, *lobs.values()]
    ready = [name for name, lob in lobs.items() if not lob.refusal]
    throws = ranked(each for name in ready for each in suggestions.throws(name))
    if throws and not throws[0].flaw:
        return [lobs.pop(throws[0].action.weapon), *guns, *lobs.values()]
    if not (shots or suggestions.has_a_gun) and (closing := _closing_in(planner)):
        return [closing, *guns, *lobs.values()]
    if not (shots or ready):
        return [*guns, *lobs.values()]
    why = next((gun.refusal for gun in guns if gun.refusal and not shots), "")
    none = _declining(planner, "attack", shots or throws, why)
    return [evolve(none, verb="fire" if shots else "throw"), *guns, *lobs.values()]


def _with_a_better_shot(planner: Planner, standing: Command) -> tuple[Command, Command]:
    """The shot from here, which tells of a better one after a Move, and then that one."""
    better = planner.suggestions.moving_shots
    again = Span(f"{keys.key_for('attack')} again", "key", 'Say "fire move"')
    note = line(
        again,
        " for a better shot at ",
        words.name(planner.battle, better[0].action.target),
        ", after a Move.",
    )

    def plan(cell: Cell, boost: int) -> Plan:
        found = standing.plan(cell, boost)
        return found.adding(note) if found.answers else found

    moving = _suggesting(planner, _MOVE_AND_FIRE, better)
    return evolve(standing, plan=plan), evolve(moving, opens_on_best=True)


def _closing_in(planner: Planner) -> Command | None:
    """The attack with no gun and nobody in contact: a Charge, or a Move toward one."""
    suggestions = planner.suggestions
    if charges := suggestions.charges:
        return _suggesting(planner, "Move and charge" if charges[0].via else "Charge", charges)
    if poor := _open(planner, an.Charge):
        return _declining(planner, "Charge", poor)
    if planner.repertoire.hindrance(an.Move) or not suggestions.run_ups:
        return None
    why = line(Span("No Charge is in reach yet, so this Move closes in.", "warning"))

    def plan(cell: Cell, boost: int) -> Plan:
        move = planner.move(cell)
        return evolve(move, lines=[why, *move.lines])

    stops, layers = suggestions.run_ups, partial(reach_layers, planner)
    return Command(
        "attack", "Close in", plan, lambda: stops, layers, opens_on_best=True, verb="fire"
    )


def _charges(planner: Planner) -> Iterator[Command]:
    if (open_ := _open(planner, an.Charge)) and open_[0].flaw:
        yield evolve(_declining(planner, "Charge", open_), action="charge", verb="charge")
    for name in _best_first(planner, an.Charge):
        if (weapon := planner.figure.weapons[name]).brawls:
            yield _aimed(planner, an.Charge, name, f"Charge with {weapon.name}")


def _suggesting(planner: Planner, label: str, suggestions: Sequence[Suggestion]) -> Command:
    """A command whose stops are these attacks, each with its own weapon and its own Moves."""
    battle = planner.battle
    by_cell: dict[Cell, Suggestion] = {}
    for each in suggestions:
        by_cell.setdefault(each.action.at or battle.figures[each.action.target].at, each)

    def plan(cell: Cell, boost: int) -> Plan:
        there = space.figure_at(battle, cell)
        if found := by_cell.get(cell) or (there and by_cell.get(there.at)):
            return planner.suggested(found, boost)
        if there and attacks.is_target(battle, planner.figure, there):
            return planner.best_attack(there, boost)
        return planner.looking(cell, _NO_TARGET)

    return Command("attack", label, plan, partial(list, by_cell), verb="fire")


def _declining(planner: Planner, noun: str, poor: Sequence[Suggestion], why: str = "") -> Command:
    """A command that starts by saying that nothing is worth doing. Tab finds the poor options."""
    inner, home = _suggesting(planner, f"No good {noun}", poor), planner.figure.at
    stops = [cell for cell in inner.stops() if cell != home] if inner.stops else []
    verdict = f"No {noun} is worth making."
    said = " ".join(filter(None, [verdict, why, "Tab shows the poor ones." if stops else ""]))

    def plan(cell: Cell, boost: int) -> Plan:
        if (found := inner.plan(cell, boost)).refusal == _NO_TARGET:
            return Plan(refusal=said)
        return evolve(found, warning=found.warning and f"{verdict} {found.warning}")

    return evolve(inner, plan=plan, stops=lambda: [home, *stops])


def _split(planner: Planner, weapon: str, single: Command) -> Command:
    """The command for a split attack, which picks one target and then another."""
    battle, me = planner.battle, planner.figure.id
    stops = single.stops() if single.stops else ()

    def second(first: str, cell: Cell, boost: int) -> Plan:
        other = space.figure_at(battle, cell)
        if other is None:
            return planner.looking(cell, "Aim at a second target.")
        return planner.of(an.Attack(me, weapon, first, second=other.id), boost, cell)

    def plan(cell: Cell, boost: int) -> Plan:
        alone, target = single.plan(cell, 0), space.figure_at(battle, cell)
        if target is None or alone.refusal:
            return alone
        others = [stop for stop in stops if stop != target.at]
        then = Command(
            "attack", "Second target", partial(second, target.id), lambda: others, verb="fire"
        )
        look = planner.looking(cell)
        return evolve(look, label="first of two targets", then=then, layers=alone.layers)

    refusal = single.refusal or ("There is only one target." if len(stops) < 2 else None)
    return evolve(single, label=f"Split {single.label}", plan=plan, refusal=refusal, verb="split")


def _lob(planner: Planner, name: str) -> Command:
    battle, figure = planner.battle, planner.figure
    weapon = figure.weapons[name]
    area = disc(figure.at, arms.max_range(battle, figure, weapon)) & battle.board.ground

    def stops() -> Sequence[Cell]:
        best = [each.action.at for each in planner.suggestions.throws(name) if each.action.at]
        return best or [max(cells(area), key=lambda cell: distance(cell, figure.at))]

    return Command(
        "attack",
        weapon.name,
        lambda cell, boost: planner.of(an.Lob(figure.id, name, cell), boost, cell),
        stops,
        lambda: [Layer(area, "next_reach", "next_reach")],
        planner.repertoire.refusal(an.Lob(figure.id, name, figure.at)),
        verb="throw",
    )


def _interactions(planner: Planner) -> list[Command]:
    """The commands under the interact key, the best, and then the rest by name."""
    battle, figure, tools = planner.battle, planner.figure, planner.tools
    helds = {each.held.id: each.held for each in planner.repertoire.interactions}
    helds |= {held.id: held for held in abilities(battle, figure, "interact")}
    found = [
        (UseRank(cost=-weights.RELOAD), _reload(planner, name))
        for name, fired in figure.fired.items()
        if fired
    ]
    for held in helds.values():
        uses = [use for use in tools.from_here if use.action.ability == held.id]
        found.append((uses[0].rank if uses else UseRank(True, True, inf), _tool(planner, held)))
    for name in dict.fromkeys(use.action.ability for use in tools.after_moving):
        uses = [use for use in tools.after_moving if use.action.ability == name]
        found.append((uses[0].rank, _moving_to_use(planner, uses)))
    if not found:
        return [Command("interact", "Interact", refusal=_NOTHING_TO_USE, verb="use")]
    best, *others = (command for _, command in sorted(found, key=lambda each: each[0]))
    return [best, *sorted(others, key=lambda each: each.label)]


def _tool(planner: Planner, held: Held) -> Command:
    battle, figure, repertoire = planner.battle, planner.figure, planner.repertoire
    name = battle.content.gear[held.gear].name if held.gear else held.ability.name
    uses = [each for each in repertoire.interactions if each.held.id == held.id]
    refusals = [repertoire.refusal(use.by(figure)) for use in uses] or [
        repertoire.hindrance(an.Interact)
        or readiness(battle, figure, held)
        or f"{name} has no target here."
    ]
    by_cell = {use.target.at: use.by(figure) for use in uses}
    in_range = [Layer(area_of(by_cell), "next_reach", "next_reach")] if held.ability.cell else []
    return Command(
        "interact",
        name,
        partial(_use_on, planner, held, by_cell),
        lambda: [use.interaction.target.at for use in planner.tools.aims(held.id)],
        partial(list, in_range),
        refusal=refusals[0] if all(refusals) else None,
        verb="use",
        alias=held.ability.name,
    )


def _moving_to_use(planner: Planner, uses: Sequence[Use]) -> Command:
    """A command whose stops are these uses of one tool, each with its own Moves."""
    by_cell = {use.interaction.target.at: use for use in uses}

    def plan(cell: Cell, boost: int) -> Plan:
        there = space.figure_at(planner.battle, cell)
        if there and there.at in by_cell:
            return planner.use(by_cell[there.at], boost)
        return planner.looking(cell, "No Move makes that count. Tab finds what does.")

    label = f"Move and {uses[0].interaction.held.ability.name}"
    return Command("interact", label, plan, partial(list, by_cell), verb="use")


def _use_on(
    planner: Planner, held: Held, uses: dict[Cell, an.Interact], cell: Cell, boost: int
) -> Plan:
    target = space.figure_at(planner.battle, cell)
    aim = target.at if target and cell not in uses else cell
    if aim not in uses:
        why = aim_refusal(planner.battle, planner.figure, held.ability, target)
        return planner.looking(cell, f"{why} Tab finds its targets.")
    return planner.of(uses[aim], boost, cell)


def _reload(planner: Planner, weapon: str) -> Command:
    """Reloading needs no aiming, but shares its key with others and so waits for Enter."""
    action = an.Reload(planner.figure.id, weapon)
    refusal = planner.repertoire.refusal(action)
    return Command(
        "interact",
        f"Reload {planner.figure.weapons[weapon].name}",
        lambda *_: planner.of(action),
        lambda: [planner.figure.at],
        refusal=refusal,
        verb="reload",
    )


def _withdraw(planner: Planner) -> Command:
    repertoire, figure = planner.repertoire, planner.figure

    return Command(
        "withdraw",
        "Withdraw",
        lambda cell, boost: planner.of(an.Withdraw(figure.id, cell), boost, cell),
        lambda: planner.suggestions.escapes,
        lambda: [Layer(repertoire.escapes, "reach", "reach")],
        repertoire.hindrance(an.Withdraw)
        or (None if repertoire.escapes else "There is no way out."),
        verb="withdraw",
    )


def _leave(planner: Planner) -> Command:
    """Where a goal has a way out, it opens on that, even if that is too far off as yet."""
    repertoire, battle = planner.repertoire, planner.battle
    refusal = repertoire.hindrance(an.Leave)
    edges = 0 if refusal else repertoire.reach.edges
    exits = goals.goal_area(battle.stage, world.Exit) & battle.board.edge

    def nearest_first(area: Area) -> list[Cell]:
        return sorted(cells(area), key=lambda cell: distance(cell, planner.figure.at))

    def stops() -> list[Cell]:
        in_reach = [cell for cell in nearest_first(exits) if planner.routes.leaving(cell)]
        return in_reach or [*nearest_first(exits)[:1], *nearest_first(edges)]

    return Command(
        "move",
        "Leave the board",
        lambda cell, _: planner.leave(cell),
        stops,
        lambda: [Layer(edges, "reach", "reach")],
        refusal or (None if edges else "No edge is within one Move."),
        opens_on_best=bool(exits),
        verb="leave",
    )


Maker = Callable[[Planner], Iterable[Command]]
MAKERS: Sequence[tuple[str, Maker]] = (
    ("move", _moves),
    ("attack", _attacks),
    ("charge", _charges),
    ("interact", _interactions),
    ("overwatch", _overwatch),
    ("rally", _rallies),
    ("withdraw", lambda planner: [_withdraw(planner)]),
    ("move", lambda planner: [_leave(planner)]),
)
"""Each with the action of its commands. Ranking shots is dear, so a key makes only its own."""
