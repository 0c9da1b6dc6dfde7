"""Names for sides, figures, dice and odds, the same wherever they are shown."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from engine.kernel.decisions import NOBODY, Answer, Seat
from engine.kernel.events import Modifier, Roll
from engine.kernel.spelling import capitalised
from engine.skirmish.decisions import Accept, Decline, Done, Place
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check, Odds
from engine.skirmish.state import Battle, Figure, FigureId, figure_id
from tui.skirmish.view import SkirmishView
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

Chances = Sequence[tuple[Figure, Fraction]]

_COLOURS = ("#ff8787", "#d787ff", "#ffd75f", "#5fd7d7", "#ffaf87", "#d7d7d7", "#87ffaf")
"""Of each side after the first. Green comes last, since it is the colour of objectives."""
_LONGEST_SIDE = 22
_MOST_NAMED = 4
_WILD = "#d7af5f"
_LABELS = {Place: "Place", Done: "Done", Decline: "Decline", Accept: "Accept"}


def side_role(seat: Seat) -> str:
    return f"hostile {_WILD if seat == NOBODY else _COLOURS[seat - 1]}" if seat else "pioneer"


def side_letter(seat: Seat) -> str:
    """What the ids of a side's figures begin with."""
    return figure_id(seat, 0)[0]


def side_name(battle: Battle[Any], seat: Seat) -> str:
    """A side's name. Two with the same name are told apart by their letters."""
    if seat == NOBODY:
        return "The wild"
    names = [text.shortened(force.name, _LONGEST_SIDE) for force in battle.setup.forces]
    return f"{names[seat]} {side_letter(seat)}" if names.count(names[seat]) > 1 else names[seat]


def side(battle: Battle[Any], seat: Seat) -> Span:
    return Span(side_name(battle, seat), side_role(seat))


def name(battle: Battle[Any], figure: FigureId) -> Span:
    if (who := battle.figures.get(figure)) is None:
        return Span("Something")
    return Span(f"{who.name} {who.id}", side_role(who.seat))


def badge(battle: Battle[Any], figure: FigureId) -> Span:
    """A figure's id alone, in its side's colour."""
    return Span(figure, side_role(battle.figures[figure].seat))


def stat_line(stats: Mapping[str, object]) -> Line:
    """As in "Move 6 · Fight +2"."""
    return text.joined(line(Span(f"{stat} ", "dim"), str(each)) for stat, each in stats.items())


def label(view: SkirmishView[Any], battle: Battle[Any], answer: Answer) -> str:
    return view.label(battle, answer) or _LABELS[type(answer)]


def modifiers(view: SkirmishView[Any], battle: Battle[Any], roll: Check) -> Line:
    def shown(part: Modifier) -> str:
        is_stat = part.rule in view.stats
        rule = (
            "base" if is_stat and part.rule == roll.purpose else view.rule(battle, part.rule).name
        )
        return f"{rule} {part.by:{'' if is_stat else '+'}}"

    return text.joined(map(shown, roll.modifiers), ", ")


def dice(count: int, sides: int) -> str:
    return f"{count if count != 1 else ''}d{sides}"


def needs(view: SkirmishView[Any], number: int | None) -> str:
    return "" if number is None else f"{number} or {'less' if view.low_passes else 'more'}"


def check(view: SkirmishView[Any], battle: Battle[Any], roll: Check) -> Line:
    """As in "Shot d10, 4 or less: Ballistic Skill 5, long range -1", or "Fight d20+3: Fight +3"."""
    if own := view.check(battle, roll):
        return own
    purpose = view.rule(battle, roll.purpose).name
    added = total(roll.modifiers) if roll.target_number is None or view.adds_modifiers else 0
    pool = Span(dice(roll.dice, roll.sides) + (f"{added:+}" if added else ""), "strong")
    head = line(f"{capitalised(purpose)} ", pool)
    thrown = text.joined([head, Span(needs(view, roll.target_number), "strong")], ", ")
    return text.joined([thrown, modifiers(view, battle, roll)], Span(": ", "dim"))


def feared(view: SkirmishView[Any], odds: Odds) -> set[str]:
    """The results that could come about, and that the player would not want."""
    return {result for result in view.alarming(odds) if odds.chances.get(result)}


def chances(view: SkirmishView[Any], battle: Battle[Any], odds: Odds) -> Line:
    alarming = feared(view, odds)
    return text.joined(
        line(
            f"{view.rule(battle, result).name} ",
            text.chance(chance, "warning" if result in alarming else "strong"),
        )
        for result, chance in odds.chances.items()
    )


def likeliest(chances: Chances, show_odds: bool) -> Line:
    """The few figures with the best chances, as in "B2 60%, B1 40%, 3 more"."""
    best = sorted(chances, key=lambda each: -each[1])[:_MOST_NAMED]
    shown = (
        line(Span(who.id, side_role(who.seat)), line(" ", text.chance(chance)) if show_odds else "")
        for who, chance in best
    )
    more = len(chances) - len(best)
    return text.joined([*shown, f"{more} more" if more else ""], ", ") or line("none")


def outlook(mine: Chances, theirs: Chances, show_odds: bool) -> Line:
    """Whom a figure could hit from somewhere, and who could hit it."""
    lists = (("Its shots: ", mine), ("Shots at it: ", theirs))
    return text.joined(line(heading, likeliest(each, show_odds)) for heading, each in lists)


def may_hit(friends: Sequence[FigureId]) -> str:
    """A warning that friends may be hit, or "" if there are none."""
    return f"That may hit {' or '.join(friends)}." if friends else ""


def is_defence(view: SkirmishView[Any], odds: Odds, place: int) -> bool:
    """Whether it is the target that makes one of the rolls to come."""
    purpose = odds.checks[place].purpose
    again = any(each.purpose == purpose for each in odds.checks[:place])
    return purpose in view.defences or (again and purpose in view.contests)


def workings(
    view: SkirmishView[Any], battle: Battle[Any], odds: Odds, answer: Answer
) -> Iterator[Line]:
    """The rolls to come. Where an order has a target, each says who makes it."""
    for place, roll in enumerate(odds.checks):
        roller = answer.target if is_defence(view, odds, place) else answer.figure
        is_named = answer.target and roller and roll.purpose not in view.unowned
        yield text.joined(
            [badge(battle, roller) if is_named else "", check(view, battle, roll)], " "
        )


def faces(roll: Roll) -> Line:
    return text.dice(line(Span(" ".join(map(str, roll.faces)), "strong")))
