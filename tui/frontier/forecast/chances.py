"""A forecast's chances in words. An estimate is marked, and is never given as a certainty."""

from collections.abc import Sequence
from fractions import Fraction

from engine.frontier.forecast.dangers import Danger
from engine.frontier.forecast.intentions import Threat
from engine.frontier.forecast.targets import Target
from engine.frontier.state import Battle, FigureId, Side
from tui.frontier import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

ABOUT = Span("~", "dim", "about ")
_VERBS = {
    "ranged": "fires at",
    "brawl": "strikes",
    "charge": "charges",
    "blast": "blasts",
    "stray": "may hit",
}
_GRAVE = 0.1
"""The chance of a Nix at which it matters more than that of a Wound."""
_RASH = 0.25
"""The rise in the chance of a Nix that a lettered row warns of."""


def points(chance: float, is_exact: bool = False) -> int:
    """In hundredths. An estimate goes to the nearest 5."""
    return round(100 * chance) if is_exact else min(95, 5 * round(20 * chance))


def percent(chance: float, is_exact: bool = False, role: str = "strong") -> Line:
    if is_exact:
        return line(Span(text.percent(Fraction(chance)), role))
    return line(ABOUT, Span(f"{points(chance)}%", role))


def column(danger: Danger, is_exact: bool) -> Line:
    """As in "~35/10": the chances of a Wound and of a Nix, for the Posse panel."""
    hurt, out = points(danger.hurt, is_exact), points(danger.out, is_exact)
    return line(
        "" if is_exact else ABOUT,
        Span(str(hurt), "warning" if hurt else "dim"),
        Span("/", "dim"),
        Span(str(out), "strong bad" if out else "dim"),
    )


def risk(before: Danger, after: Danger) -> Line:
    """One word, if a plan makes a Nix much likelier. A row has no room for the chance."""
    is_rash = after.out - before.out >= _RASH
    return line(Span("risk", "strong bad", "risks a Nix")) if is_rash else ()


def brief_name(battle: Battle, figure: FigureId) -> Line:
    """A Hostile's id, or the last word of anyone else's name. It is spoken in full."""
    if (who := battle.figures.get(figure)) is None:
        return line("a newcomer")
    if who.side is Side.HOSTILE:
        return words.ids(battle, [figure])
    name = words.name(battle, figure)
    return line(Span(name.text.rpartition(" ")[2], name.role, name.text))


def threat(battle: Battle, attack: Threat, show_odds: bool) -> Line:
    """As in "m4 strikes Doc: 60% Nix", with the chance that it is made if that is in doubt."""
    attacker, target = (brief_name(battle, each) for each in (attack.attacker, attack.target))
    deed = line(attacker, f" {_VERBS[attack.manner]} ", target)
    if not show_odds:
        return deed if attack.is_certain else line("perhaps ", deed)
    made = () if attack.is_certain else line(" (", percent(attack.chance, role=""), ")")
    if attack.out >= _GRAVE:
        return line(deed, made, ": ", percent(attack.out, attack.is_certain, "strong bad"), " Nix")
    return line(deed, made, ": ", percent(attack.hurt, attack.is_certain, "warning"), " wound")


def targets(battle: Battle, found: Sequence[Target], show_odds: bool, by_id: bool = False) -> Line:
    """As in "Doc ~60%, Ann ~40%". One that is certain has no chance."""

    def one(target: Target) -> Line:
        name = words.ids(battle, [target.figure]) if by_id else words.name(battle, target.figure)
        if target.is_certain:
            return line(name)
        doubt = (
            line(" ", percent(target.chance, role="")) if show_odds else Span("?", "", " perhaps")
        )
        return line(name, doubt)

    return text.joined(map(one, found), ", ")
