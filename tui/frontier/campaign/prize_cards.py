"""What a Reward's cards say: each prize, and what it would change."""

from collections.abc import Iterator

from attrs import evolve

from engine.frontier.campaign import arms, build, roster
from engine.frontier.campaign.state import Campaign, Pioneer, Prize, Ware
from engine.frontier.definitions.pieces import Piece
from engine.kernel.decisions import Seat
from engine.kernel.walking import reached
from tui.frontier import cards
from tui.frontier.campaign import build_sheet, comparison, sentences
from tui.frontier.campaign.build_words import THEMES, does
from tui.frontier.campaign.pioneer_card import pioneer_card, ware_summary
from tui.frontier.campaign.posters import Poster
from tui.frontier.campaign.sentences import calling, name_of
from tui.toolkit.text import Line, Span, line

_MOST_NAMED = 2


def poster(run: Campaign, seat: Seat, prize: Prize) -> Poster:
    title = prize.kind.title()
    if prize.weapon:
        ware, bearer = Ware("weapon", prize.weapon), run.pioneers[prize.pioneer]
        lines = [_title(ware.entry(run.content).name), (), line(ware_summary(run, ware))]
        chances = line("To wound: ", comparison.gist(run, bearer, ware))
        gains = [chances, *_harder(run, bearer, prize.weapon)]
        return Poster(title, lines, [line("For ", name_of(bearer)), *gains])
    if prize.recruit:
        return Poster(title, list(_recruit(run, seat, prize)), [_saddle(run, seat)])
    if piece := build.piece_of(run, prize):
        lines = [_title(piece.name), build_sheet.labels(piece), line(does(piece))]
        pupil = [line("For ", name_of(run.pioneers[prize.pioneer]))] if prize.talent else []
        return Poster(title, lines, [*pupil, *_goes_with(run, seat, piece)])
    deputy = run.pioneers[prize.pioneer]
    lines = [
        line(name_of(deputy)),
        line(Span(calling(run.content, deputy), "dim")),
        *_rise(run, deputy),
    ]
    return Poster(title, lines, [line(Span("Then pick a Talent", "good"))])


def _harder(run: Campaign, bearer: Pioneer, weapon: str) -> Iterator[Line]:
    """What a weapon gains that the chance to wound does not show."""
    new = run.content.weapon[weapon]
    if (old := arms.rival(run, bearer, new)) and new.lethal > old.lethal:
        yield line(f"Lethal: {old.lethal}→", Span(str(new.lethal), "good"))


def _title(name: str) -> Line:
    return line(Span(name, "title"))


def _goes_with(run: Campaign, seat: Seat, piece: Piece) -> Iterator[Line]:
    pieces = (each.name for each in build.partners(run, seat, piece))
    if names := list(dict.fromkeys(filter(None, (build.marshals_rule(run, seat, piece), *pieces)))):
        more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
        yield line(Span("Goes with ", "good"), sentences.listed([*names[:_MOST_NAMED], *more]))


def _newcomer(run: Campaign, seat: Seat, prize: Prize) -> Pioneer:
    assert prize.recruit is not None
    talents = (prize.talent,) if prize.talent else ()
    return evolve(roster.newcomer(run, seat, prize.recruit), talents=talents)


def _recruit(run: Campaign, seat: Seat, prize: Prize) -> Iterator[Line]:
    deputy = _newcomer(run, seat, prize)
    yield from (_title(deputy.name), line(Span(calling(run.content, deputy), "dim")))
    yield line(
        ", ".join(run.content.weapon[each].name for each in roster.sheet(run, deputy).weapons)
    )
    if talent := build.piece_of(run, prize):
        yield cards.fact(talent.name, does(talent))
    if quirk := sentences.quirk(run.content, deputy):
        yield line(quirk.strip())


def _saddle(run: Campaign, seat: Seat) -> Line:
    if len(run.posse(seat)) < run.saddles:
        return line(Span("Fills an empty saddle", "good"))
    return line("A spare hand, who rides in the last fight")


def _rise(run: Campaign, deputy: Pioneer) -> Iterator[Line]:
    if (rank := build.next_rank(deputy)) != deputy.rank:
        was, now = roster.sheet(run, deputy), roster.sheet(run, evolve(deputy, rank=rank))
        yield line("Becomes ", Span(rank.title(), "strong"))
        yield from comparison.profiles(was.profile, now.profile)
        yield from cards.abilities(
            run.content, (a for a in now.abilities if a not in was.abilities)
        )


def in_full(run: Campaign, seat: Seat, prize: Prize, width: int) -> Iterator[Line]:
    card = poster(run, seat, prize)
    yield from (*card.lines, *card.foot, ())
    yield from particulars(run, seat, prize, width)


def particulars(run: Campaign, seat: Seat, prize: Prize, width: int) -> Iterator[Line]:
    """What goes under the cards for the one that is picked."""
    if prize.weapon:
        bearer = run.pioneers[prize.pioneer]
        yield from comparison.bearing(run, bearer, Ware("weapon", prize.weapon), width)
    elif prize.recruit:
        yield from pioneer_card(run, _newcomer(run, seat, prize))
    elif piece := build.piece_of(run, prize):
        yield from _piece(run, seat, piece)
    else:
        yield _title("Talents that may be offered")
        for name in build.open_talents(run, run.pioneers[prize.pioneer]):
            talent = run.content.talent[name]
            yield cards.fact(talent.name, does(talent))


def _piece(run: Campaign, seat: Seat, piece: Piece) -> Iterator[Line]:
    held = build.themes(run, seat)
    for _, name in sorted(each for each in reached(run.content, piece) if each[0] == "status"):
        yield cards.fact(run.content.status[name].name, run.content.status[name].text)
    for theme in build.themes_of(piece):
        count = comparison.change("pieces held", held[theme], held[theme] + 1, "good")
        yield line(Span(THEMES[theme], "title"), ": ", count)
    for each in dict.fromkeys(build.partners(run, seat, piece)):
        yield cards.fact(each.name, does(each))
