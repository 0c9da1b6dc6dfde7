"""The lettered choices of a small fight: where to go, whom to attack, and what to use."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from engine.board.cells import Cell, disc, holds
from engine.frontier import answers as an
from engine.frontier.queries import goals, space
from engine.frontier.state import FigureId, Side
from tui.frontier import words
from tui.frontier.planner import Planner
from tui.frontier.suggestions import Suggestion, ranked
from tui.frontier.tools import Use
from tui.presenting.battle import Choice, Plan, Shortlist
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

T = TypeVar("T")

_MOST = 9
"""What the side of a small screen holds, with a few rows left for the Hostiles."""
_MOST_PLACES = 7
"""What one row of a small screen holds."""
_MOST_PLAIN = 3
_MOST_CELLS = 2
_NEAR = 2
AT_HAND = ("bare places", "plain attacks")
"""These stand for actions, to ask for what is lettered while nothing is aimed."""
_ODDS = "wound/Nix %"
_MOVE_FIRST = Span("move, ", "dim")


def shortlist(planner: Planner, action: str) -> Shortlist:
    """The choices under an action's key."""
    match action:
        case "move" | "bare places" if not planner.repertoire.hindrance(an.Move):
            places = planner.suggestions.destinations[:_MOST_PLACES]
            going = [_going(planner, each, is_named=action == "move") for each in places]
            return Shortlist("Move", going, _ODDS, True)
        case "attack":
            return Shortlist("Attack", _assaults(planner, _attacks(planner)), _ODDS)
        case "plain attacks":
            return _plain_attacks(planner)
        case "charge":
            charges = (e for e in planner.suggestions.from_here if isinstance(e.action, an.Charge))
            return Shortlist("Charge", _assaults(planner, charges), _ODDS)
        case "interact":
            return Shortlist("Use", [*_errands(planner), *_uses(planner)][:_MOST])
        case "withdraw":
            escapes = planner.suggestions.escapes[:_MOST_PLACES]
            return Shortlist("Withdraw", [_escaping(planner, e) for e in escapes], _ODDS, True)
    return Shortlist()


def _varied(best_first: Sequence[T], *kinds: Callable[[T], Hashable]) -> list[T]:
    """The best of each kind, by each way of sorting them in turn, and then the best of the rest."""
    places: list[int] = []
    for kind in kinds:
        found = [kind(each) for each in best_first]
        places += map(found.index, found)
    places = list(dict.fromkeys([*places, *range(len(best_first))]))
    return [best_first[place] for place in sorted(places[:_MOST])]


def _target(planner: Planner, figure: FigureId) -> Line:
    """A Hostile by its id and its Health, and anything else by name."""
    battle = planner.battle
    if (target := battle.figures[figure]) in battle.hostiles:
        return line(words.ids(battle, [figure]), words.hearts(target, most=0))
    return line(words.name(battle, figure))


def _unnamed(planner: Planner, cell: Cell) -> Cell | None:
    """The cell, if it takes a letter to tell it from others. A figure's id does that for it."""
    there = space.figure_at(planner.battle, cell)
    return None if there and there.side is not Side.PROP else cell


# Places


def _going(planner: Planner, cell: Cell, is_named: bool) -> Choice:
    """A name is left out where it would not be shown, since it takes a trial of every push."""
    name: Line = ()
    if is_named:
        moves = len(planner.routes.hops(cell) or ())
        name = line(text.counted(moves, "Move"), _purpose(planner, cell))
    return Choice(name, "Move", cell, lambda _: planner.move(cell), mark=cell)


def _purpose(planner: Planner, cell: Cell) -> Line:
    """What a cell is good for, if that can be said in a word."""
    purposes = {
        "the goal": planner.routes.is_at_a_goal(cell),
        "a push": any(use.via == cell for use in planner.tools.after_moving),
        "a shot": any(shot.via == cell for shot in planner.suggestions.moving_shots),
    }
    found = next((purpose for purpose, is_so in purposes.items() if is_so), "")
    return line(Span(f", to {found}", "dim")) if found else ()


def _escaping(planner: Planner, cell: Cell) -> Choice:
    plan = partial(planner.of, an.Withdraw(planner.figure.id, cell))
    return Choice(line(planner.battle.board.terrain(cell).name), "Withdraw", cell, plan, mark=cell)


# Attacks


def _attacks(planner: Planner) -> Iterator[Suggestion]:
    suggestions, figure = planner.suggestions, planner.figure
    yield from (each for each in suggestions.from_here if isinstance(each.action, an.Attack))
    yield from suggestions.splits
    yield from suggestions.moving_shots
    for name, weapon in figure.weapons.items():
        lob = an.Lob(figure.id, name, figure.at)
        if weapon.pattern == "grenade" and not planner.repertoire.refusal(lob):
            throws = suggestions.throws_at_targets(name)
            # Smoke and the like have no target, and must not crowd out the real attacks.
            yield from throws if weapon.dice else throws[:1]
    if not suggestions.has_a_gun:
        yield from suggestions.charges


def _plain_attacks(planner: Planner) -> Shortlist:
    """A few with the best weapon, from here, on Hostiles and at no risk to a friend."""
    suggestions = planner.suggestions
    plain = [
        each
        for each in suggestions.from_here
        if isinstance(each.action, an.Attack) and not (each.flaw or each.is_on_scenery)
    ]
    if not plain:
        return Shortlist()
    weapon = plain[0].action.weapon
    few = [each for each in plain if each.action.weapon == weapon][:_MOST_PLAIN]
    # By their ids, so that the letters do not swap as the odds shift.
    few.sort(key=lambda each: each.action.target)
    choices = [
        _assault(planner, each)._replace(name=_target(planner, each.action.target)) for each in few
    ]
    return Shortlist(planner.figure.weapons[weapon].name, choices)


def _assaults(planner: Planner, found: Iterable[Suggestion]) -> list[Choice]:
    """The sound ones first, and of those, the ones that need no Move."""
    wanted = [each for each in ranked(found) if not (each.flaw and each.is_on_scenery)]
    few = _varied(wanted, _means, lambda each: each.action.target or each.action.at)
    few.sort(key=lambda each: (each.flaw is not None, each.via is not None))
    return [_assault(planner, each) for each in few]


def _means(suggestion: Suggestion) -> Hashable:
    action = suggestion.action
    return action.weapon, isinstance(action, an.Attack) and bool(action.second)


def _assault(planner: Planner, suggestion: Suggestion) -> Choice:
    battle, action = planner.battle, suggestion.action
    weapon = planner.figure.weapons[action.weapon].name
    cell = action.at or battle.figures[action.target].at
    mark = suggestion.via or _unnamed(planner, cell)
    if isinstance(action, an.Attack) and action.second:
        whom, label = words.ids(battle, [action.target, action.second]), f"Split {weapon}"
    else:
        there = space.figure_at(battle, cell)
        whom = _target(planner, there.id) if there else ()
        label = f"Charge with {weapon}" if isinstance(action, an.Charge) else weapon
    name = text.joined([whom, line(_MOVE_FIRST if suggestion.via else "", weapon)], " ")
    return Choice(name, label, cell, partial(planner.suggested, suggestion), mark)


# Tools


def _errands(planner: Planner) -> Iterator[Choice]:
    """Walking up to a prop that a goal wants used, and using it."""
    battle, figure = planner.battle, planner.figure
    for prop in goals.objectives(battle):
        is_far = not holds(space.around(battle, prop), figure.at)
        if is_far and prop.abilities.get("used") and not prop.activated:
            plan = partial(planner.using, prop)
            if _ends_in_a_use(plan(0)):
                deed = prop.abilities["used"][0].ability.name
                name = line(_target(planner, prop.id), " ", _MOVE_FIRST, deed)
                yield Choice(name, deed, prop.at, plan, mark=prop.at, ventures=True)


def _ends_in_a_use(plan: Plan) -> bool:
    return bool(plan.answers) and isinstance(plan.answers[-1], an.Interact)


def _uses(planner: Planner) -> list[Choice]:
    """Reloads and then the tools by name, so that each keeps its place in the list."""
    tools, figure = planner.tools, planner.figure
    reloads = [
        Choice(line(label), label, figure.at, partial(planner.of, action))
        for name, fired in figure.fired.items()
        if fired and not planner.repertoire.refusal(action := an.Reload(figure.id, name))
        for label in [f"Reload {figure.weapons[name].name}"]
    ]
    names = dict.fromkeys(use.action.ability for use in tools.from_here)
    found = [*(use for name in names for use in _few_cells(tools.aims(name))), *tools.after_moving]
    few = _varied(sorted(found, key=lambda use: use.rank), lambda use: use.action.ability)
    few = sorted(few[: _MOST - len(reloads)], key=lambda use: use.interaction.held.ability.name)
    return [*reloads, *(_using(planner, each) for each in few)]


def _few_cells(best_first: Sequence[Use]) -> Sequence[Use]:
    """Uses on the ground are much alike, and must not crowd out the other tools."""
    return best_first[:_MOST_CELLS] if best_first and best_first[0].action.at else best_first


def _beside(planner: Planner, cell: Cell) -> Line:
    """The Hostiles near a cell, to tell one use on the ground from another."""
    near = [each.id for each in planner.battle.hostiles if each.area & disc(cell, _NEAR)]
    return line(Span("by ", "dim"), words.ids(planner.battle, near)) if near else ()


def _using(planner: Planner, use: Use) -> Choice:
    held, target = use.interaction
    there = space.figure_at(planner.battle, target.at)
    whom = _target(planner, there.id) if there and there.id != planner.figure.id else ()
    where = _beside(planner, target.at) if use.action.at and not there else ()
    name = text.joined([whom, line(_MOVE_FIRST if use.via else "", held.ability.name), where], " ")
    label = planner.battle.content.gear[held.gear].name if held.gear else held.ability.name
    mark = use.via or _unnamed(planner, target.at)
    return Choice(name, label, target.at, partial(planner.use, use), mark, bool(use.via))
