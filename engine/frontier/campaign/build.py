"""A Posse's build: the pieces that it holds, their themes, and which others it could use."""

from collections import Counter
from functools import reduce

from engine.frontier.campaign import ledger
from engine.frontier.campaign.credits import Credit
from engine.frontier.campaign.prerequisites import is_of_use, means, own_means, repeats, traits
from engine.frontier.campaign.state import NOBODY, Campaign, Pioneer, PioneerId, Prize
from engine.frontier.definitions.pieces import Piece
from engine.frontier.definitions.sheets import Rank
from engine.kernel.decisions import Seat

THEMES = ("moxie", "daring", "overwatch", "strays", "pushing", "statuses", "blasts", "wounded")
MOST_KEEPSAKES = 40
MOST_TALENTS = 12


def themes_of(piece: Piece) -> list[str]:
    return [tag for tag in piece.tags if tag in THEMES]


def held(run: Campaign, seat: Seat) -> list[Piece]:
    """A Posse's Keepsakes, and then its Deputies' Talents."""
    keepsakes = (run.content.keepsake[name] for name in run.purses[seat].keepsakes)
    talents = (run.content.talent[name] for each in run.deputies(seat) for name in each.talents)
    return [*keepsakes, *talents]


def themes(run: Campaign, seat: Seat) -> Counter[str]:
    """How many pieces of each theme a Posse holds."""
    return Counter(theme for piece in held(run, seat) for theme in themes_of(piece))


def marshals_rule(run: Campaign, seat: Seat, piece: Piece) -> str | None:
    """The name of the drafted Marshal's rule, if a piece is of that Marshal's theme."""
    marshal = run.content.marshal.get(run.purses[seat].marshal or "")
    if marshal and set(marshal.tags).intersection(themes_of(piece)):
        return run.content.ability[marshal.rule[0]].name
    return None


def _weight(run: Campaign, seat: Seat, piece: Piece) -> int:
    rewards, holding = run.trail.rewards, themes(run, seat)
    leans = any(theme in holding for theme in themes_of(piece)) or marshals_rule(run, seat, piece)
    return piece.weight * (1 + rewards.lean if rewards and leans else 1)


def can_keep(run: Campaign, seat: Seat, keepsake: str) -> bool:
    has = run.purses[seat].keepsakes
    return keepsake not in has and len(has) < MOST_KEEPSAKES


def at_stake(run: Campaign, seat: Seat, keepsake: str | None) -> list[str]:
    """What could be lost to a consequence that takes this Keepsake or, with none named, any."""
    return [name for name in run.purses[seat].keepsakes if keepsake in (None, name)]


def can_learn(run: Campaign, deputy: Pioneer, talent: str) -> bool:
    is_theirs = run.content.talent[talent].discipline == deputy.discipline
    return is_theirs and talent not in deputy.talents and len(deputy.talents) < MOST_TALENTS


def open_keepsakes(run: Campaign, seat: Seat, tag: str | None = None) -> dict[str, int]:
    """The Keepsakes that could be drawn for a Posse, and their weights."""
    at_hand, had = means(run, run.posse(seat)), traits(run, run.posse(seat))
    return {
        name: _weight(run, seat, each)
        for name, each in run.content.keepsake.items()
        if each.weight and tag in (None, *each.tags) and can_keep(run, seat, name)
        if is_of_use(run.content, each, at_hand) and not repeats(run.content, each, had)
    }


def open_talents(run: Campaign, deputy: Pioneer) -> dict[str, int]:
    """The Talents that could be drawn for a Deputy, and their weights."""
    at_hand, had = own_means(run, deputy), traits(run, [deputy])
    return {
        name: _weight(run, deputy.seat, each)
        for name, each in run.content.talent.items()
        if each.weight and can_learn(run, deputy, name) and is_of_use(run.content, each, at_hand)
        if not repeats(run.content, each, had)
    }


def piece_of(run: Campaign, prize: Prize) -> Piece | None:
    if prize.keepsake:
        return run.content.keepsake[prize.keepsake]
    return run.content.talent[prize.talent] if prize.talent else None


def partners(run: Campaign, seat: Seat, piece: Piece) -> list[Piece]:
    """The other pieces that a Posse holds which share a theme with this one."""
    own = set(themes_of(piece))
    return [each for each in held(run, seat) if each is not piece and own & set(each.tags)]


def next_rank(deputy: Pioneer) -> Rank:
    return "veteran" if deputy.rank == "regular" else "elite"


def price(run: Campaign, seat: Seat, keepsake: str) -> int:
    return ledger.scaled(run.content.keepsake[keepsake].cost, 100 + ledger.terms(run, seat).prices)


def credit(run: Campaign, seat: Seat, piece: str, deputy: PioneerId = NOBODY) -> Credit:
    """All that a Posse's Keepsake, or a Deputy's Talent, has done in the run's fights."""
    total = Credit(seat, deputy, *((None, piece) if deputy else (piece, None)))
    earned = (each for chapter in run.chapters for each in chapter.result.credits)
    return reduce(Credit.plus, (each for each in earned if each.blank() == total), total)
