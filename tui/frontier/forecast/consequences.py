"""What follows a plan, and how it changes the danger."""

from collections.abc import Iterator

from engine.frontier.forecast.dangers import Danger
from engine.frontier.forecast.intentions import Threat
from engine.frontier.forecast.sampling import Forecast
from engine.frontier.state import FigureId
from tui.frontier.forecast import chances, wards
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_NOTABLE = 0.1
"""A smaller change in another Pioneer's chances may be only the luck of the samples."""
_MOST_THREATS = 3


def consequences(before: Forecast, after: Forecast, actor: FigureId, show_odds: bool) -> list[Line]:
    """One row may hold only two phrases, so the first has every rise in a chance of a Nix.

    The gravest attack and the greatest other change come next.
    """
    attacks = [
        chances.threat(after.battle, each, show_odds) for each in _brought_on(before, after, actor)
    ]
    told = dict(_changes(before, after, actor)) if show_odds else {}
    nearer_death = [each for each in told if _nix_rises(before, after, each)]
    changes = [change for each, change in told.items() if each not in nearer_death]
    gravest = [text.joined(told[each] for each in nearer_death)] if nearer_death else []
    phrases = [*attacks[:1], *changes[:1], *attacks[1:_MOST_THREATS], *changes[1:]]
    phrases = [*gravest, *wards.changes(before, after), *phrases]
    return phrases or [line(Span("no new attack is foreseen", "dim"))]


def threats_to_posse(forecast: Forecast) -> list[Threat]:
    """Those that others make, the certain first and then the gravest."""
    ours = {pioneer.id for pioneer in forecast.battle.pioneers}
    found = (t for t in forecast.threats if t.target in ours and t.attacker not in ours)
    return sorted(found, key=lambda each: not each.is_certain)


def _brought_on(before: Forecast, after: Forecast, actor: FigureId) -> list[Threat]:
    """The attacks on the actor, and those on others that the plan makes likelier."""
    earlier = {(t.attacker, t.target, t.weapon): t.chance for t in before.threats}
    return [
        each
        for each in threats_to_posse(after)
        if each.target == actor
        or each.chance > earlier.get((each.attacker, each.target, each.weapon), 0) + _NOTABLE
    ]


def _nix_rises(before: Forecast, after: Forecast, figure: FigureId) -> bool:
    was, now = (chances.points(each.dangers[figure].out, each.is_exact) for each in (before, after))
    return now > was


def _changes(before: Forecast, after: Forecast, actor: FigureId) -> Iterator[tuple[FigureId, Line]]:
    def size(figure: FigureId) -> float:
        was, now = before.dangers[figure], after.dangers[figure]
        return max(abs(now.hurt - was.hurt), 2 * abs(now.out - was.out))

    ours = (pioneer.id for pioneer in before.battle.pioneers)
    notable = [each for each in ours if each == actor or size(each) >= _NOTABLE]
    for figure in sorted(notable, key=size, reverse=True):
        was, now = before.dangers[figure], after.dangers[figure]
        harms = [("wound", was.hurt, now.hurt)]
        harms += [("Nix", was.out, now.out)] if _may_be_nixed(was, now) else []
        shifts = (line(f"{harm} ", _shift(old, new, before, after)) for harm, old, new in harms)
        name = chances.brief_name(before.battle, figure)
        yield figure, line(name, ": ", text.joined(shifts, ", "))


def _may_be_nixed(*dangers: Danger) -> bool:
    return any(chances.points(each.out) for each in dangers)


def _shift(old: float, new: float, before: Forecast, after: Forecast) -> Line:
    rise = chances.points(new, after.is_exact) - chances.points(old, before.is_exact)
    if not rise:
        return line("stays ", chances.percent(new, after.is_exact, ""))
    return line(
        () if before.is_exact else chances.ABOUT,
        str(chances.points(old, before.is_exact)),
        Span("→", "dim", " to "),
        chances.percent(new, after.is_exact, "strong bad" if rise > 0 else "strong good"),
    )
