"""A Posse's build in writing: each Keepsake and Talent, and what it has done."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.frontier.campaign import build
from engine.frontier.campaign.credits import Credit
from engine.frontier.campaign.state import Campaign
from engine.frontier.definitions.pieces import Piece
from engine.kernel.decisions import Seat
from tui.frontier.campaign import sentences
from tui.frontier.campaign.build_words import THEMES, does
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


class _Held(NamedTuple):
    piece: Piece
    credit: Credit


def _keepsakes(run: Campaign, seat: Seat) -> list[_Held]:
    names = run.purses[seat].keepsakes
    return [_Held(run.content.keepsake[name], build.credit(run, seat, name)) for name in names]


def _talents(run: Campaign, seat: Seat) -> list[_Held]:
    """Those of the fallen are listed too, for what they did."""
    return [
        _Held(run.content.talent[name], build.credit(run, seat, name, each.id))
        for each in run.pioneers.values()
        if each.seat == seat
        for name in each.talents
    ]


def is_kept(run: Campaign) -> bool:
    """Whether a run has a build to show, or will have."""
    return bool(run.trail.rewards) or any(build.held(run, seat) for seat in run.seats)


def labels(piece: Piece) -> Line:
    """A piece's themes, and whether it has a drawback."""
    themes = (Span(THEMES[each], "key") for each in build.themes_of(piece))
    return text.joined([*themes, Span("Has a price" if "priced" in piece.tags else "", "warning")])


def themes(run: Campaign, seat: Seat) -> Line:
    counts = build.themes(run, seat).most_common()
    return text.joined(line(Span(THEMES[theme], "key"), f" {count}") for theme, count in counts)


def summary(run: Campaign, seat: Seat) -> Line:
    keepsakes = text.counted(len(run.purses[seat].keepsakes), "Keepsake")
    talents = text.counted(sum(len(each.talents) for each in run.deputies(seat)), "Talent")
    return text.joined([Span(f"{keepsakes}, {talents}", "strong"), themes(run, seat)])


def _work(run: Campaign, held: _Held) -> Line:
    credit = held.credit
    done: list[text.Part] = [
        f"fired {text.counted(credit.fired, 'time')}" if credit.fired else "",
        f"bore on {text.counted(credit.rolls, 'roll')}" if credit.rolls else "",
        Span(text.counted(credit.wounds, "Wound") if credit.wounds else "", "good"),
        Span(text.counted(credit.nixes, "Nix", "Nixes") if credit.nixes else "", "good"),
        Span(f"{credit.moxie} Moxie" if credit.moxie else "", "moxie"),
    ]
    lasts = all(run.content.ability[n].when in ("always", "aura") for n in held.piece.abilities)
    idle = Span("always in force" if lasts else "has not fired", "dim")
    return text.joined(done, ", ") or line(idle)


def _name(run: Campaign, held: _Held) -> Line:
    name = Span(held.piece.name, "strong")
    if not (deputy := run.pioneers.get(held.credit.deputy)):
        return line(name)
    return line(name, " (", sentences.name(run, deputy.id), ", gone)" if deputy.gone else ")")


def in_full(run: Campaign, seat: Seat) -> Iterator[Line]:
    yield line(sentences.whose(run, seat), summary(run, seat))
    for title, pieces in (("Keepsakes", _keepsakes(run, seat)), ("Talents", _talents(run, seat))):
        yield from ((), line(Span(title, "title")))
        if not pieces:
            yield line(Span("  None yet.", "dim"))
        for held in pieces:
            yield line("  ", text.joined([_name(run, held), labels(held.piece), _work(run, held)]))
            yield line("    ", does(held.piece))
    yield ()


def of_everyone(run: Campaign) -> list[Line]:
    return [row for seat in run.seats for row in in_full(run, seat)]


def in_brief(run: Campaign, seat: Seat) -> list[Line]:
    """A line for each piece, with the hardest workers first."""

    def effort(held: _Held) -> tuple[int, int]:
        return held.credit.nixes, held.credit.wounds + held.credit.fired + held.credit.rolls

    pieces = sorted([*_keepsakes(run, seat), *_talents(run, seat)], key=effort, reverse=True)
    return [line(_name(run, each), ": ", _work(run, each)) for each in pieces]
