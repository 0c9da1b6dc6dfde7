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


def counts(run: Campaign, seat: Seat) -> Line:
    keepsakes = text.counted(len(run.purses[seat].keepsakes), "Keepsake")
    talents = text.counted(sum(len(each.talents) for each in run.deputies(seat)), "Talent")
    return line(Span(f"{keepsakes}, {talents}", "strong"))


def summary(run: Campaign, seat: Seat) -> Line:
    return text.joined([counts(run, seat), themes(run, seat)])


def _deeds(run: Campaign, held: _Held) -> list[Line]:
    """What a piece has done, the most telling first, or else why it has nothing to show."""
    credit = held.credit
    done: list[tuple[int, text.Part]] = [
        (credit.nixes, Span(text.counted(credit.nixes, "Nix", "Nixes"), "good")),
        (credit.wounds, Span(text.counted(credit.wounds, "Wound"), "good")),
        (credit.moxie, Span(f"{credit.moxie} Moxie", "moxie")),
        (credit.fired, f"fired {text.counted(credit.fired, 'time')}"),
        (credit.rolls, f"bore on {text.counted(credit.rolls, 'roll')}"),
    ]
    lasts = all(run.content.ability[n].when in ("always", "aura") for n in held.piece.abilities)
    idle = Span("always in force" if lasts else "has not fired", "dim")
    return [line(deed) for count, deed in done if count] or [line(idle)]


def _work(run: Campaign, held: _Held) -> Line:
    return text.joined(_deeds(run, held), ", ")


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


def _hardest_first(run: Campaign, seat: Seat) -> list[_Held]:
    def effort(held: _Held) -> tuple[int, int]:
        return held.credit.nixes, held.credit.wounds + held.credit.fired + held.credit.rolls

    return sorted([*_keepsakes(run, seat), *_talents(run, seat)], key=effort, reverse=True)


def in_brief(run: Campaign, seat: Seat) -> list[Line]:
    """A line for each piece, with the hardest workers first."""
    return [line(_name(run, each), ": ", _work(run, each)) for each in _hardest_first(run, seat)]


def scores(run: Campaign, seat: Seat) -> list[tuple[Line, list[Line]]]:
    """Each piece's bare name and its deeds, with the hardest workers first."""
    pieces = _hardest_first(run, seat)
    return [(line(Span(each.piece.name, "strong")), _deeds(run, each)) for each in pieces]
