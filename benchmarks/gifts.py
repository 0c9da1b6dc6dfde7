"""What each Keepsake and Talent is worth, from runs that each start with a few of them.

Every piece is given once in each block of seeds, to a run that is drawn without regard to the other
pieces. So the runs with a piece differ from the rest only by that piece, and by chance.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from attrs import evolve

from content.packs import Library
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.trail_events import GainKeepsake
from engine.kernel.dice import Stream, key_from_seed
from tui.commands.simulation import Rate

Z = 1.96
KEEPSAKE_BLOCK = 20
TALENT_BLOCK = 5
"""Shorter, since a Talent counts only in the runs that draft its Discipline."""


class Trial(NamedTuple):
    """One run."""

    gifts: Sequence[str]
    disciplines: Sequence[str]
    won: bool
    wounds: float
    """How many more the Posse took in a fight than is usual."""


class Effect(NamedTuple):
    """What a piece adds to the share of runs won, and to the Wounds taken in a fight."""

    piece: str
    runs: int
    wins: float
    interval: tuple[float, float]
    noise: float
    """The variance that `wins` would have by chance alone."""
    wounds: float
    wounds_margin: float


def dealt(content: Content, seed: int) -> list[str]:
    """The pieces that a seed's run is given."""

    def is_due(piece: str, block: int) -> bool:
        number, place = divmod(seed, block)
        return Stream(key_from_seed(number), f"gifts/{piece}").below(block) == place

    return [
        *(name for name in content.keepsake if is_due(name, KEEPSAKE_BLOCK)),
        *(name for name in content.talent if is_due(name, TALENT_BLOCK)),
    ]


def giving(loaded: Library, pieces: Sequence[str]) -> Library:
    """Content in which every bargain brings the Keepsakes, and Disciplines know the Talents."""
    content = loaded.content
    gains = [GainKeepsake(keepsake=name) for name in pieces if name in content.keepsake]
    bargains = {
        name: evolve(each, effects=(*each.effects, *gains))
        for name, each in content.bargain.items()
    }
    deputies, talents = dict(content.deputy), dict(content.talent)
    for name in (name for name in pieces if name in talents):
        talent = talents[name]
        deputy = deputies[talent.discipline]
        deputies[talent.discipline] = evolve(
            deputy,
            abilities=(*deputy.abilities, *talent.abilities),
            profile=deputy.profile.plus(talent.gain),
        )
        # It must not be offered to a Deputy who has it already.
        talents[name] = evolve(talent, weight=0)
    content = evolve(content, bargain=bargains, deputy=deputies, talent=talents)
    return evolve(loaded, content=content)


def effects(content: Content, trials: Sequence[Trial]) -> Iterator[Effect]:
    """The effect of each piece that some runs had, and some that could have had it did not."""
    for piece in (*content.keepsake, *content.talent):
        talent = content.talent.get(piece)
        able = [each for each in trials if not talent or talent.discipline in each.disciplines]
        given = [each for each in able if piece in each.gifts]
        if given and (others := [each for each in able if piece not in each.gifts]):
            spread = 1 / len(given) + 1 / len(others)
            yield Effect(
                piece,
                len(given),
                *_difference(given, others),
                noise=spread * pvariance([float(each.won) for each in trials]),
                wounds=fmean(t.wounds for t in given) - fmean(t.wounds for t in others),
                wounds_margin=Z * sqrt(spread * pvariance([each.wounds for each in trials])),
            )


def _difference(
    given: Sequence[Trial], others: Sequence[Trial]
) -> tuple[float, tuple[float, float]]:
    """A difference of win rates, with Newcombe's interval, which holds for few runs."""
    (a, a_low, a_high), (b, b_low, b_high) = (
        (fmean(t.won for t in each), *Rate(sum(t.won for t in each), len(each)).interval)
        for each in (given, others)
    )
    return a - b, (a - b - hypot(a - a_low, b_high - b), a - b + hypot(a_high - a, b - b_low))


def true_spread(found: Sequence[Effect]) -> tuple[float, float]:
    """The pieces' mean effect, and their variance about it beyond what chance accounts for.

    This is DerSimonian and Laird's estimate.
    """
    weights = [1 / each.noise for each in found]
    mean = fmean([each.wins for each in found], weights)
    excess = sum((each.wins - mean) ** 2 / each.noise for each in found) - (len(found) - 1)
    scale = sum(weights) - sum(weight**2 for weight in weights) / sum(weights)
    return mean, max(0, excess / scale) if found[1:] else 0


def report(found: Iterable[Effect], most: int) -> Iterator[str]:
    """A table of the `most` strongest pieces and as many of the weakest, in points of win rate.

    Among so many pieces the extremes are mostly luck, so `likely` draws each toward the mean.
    """
    if not (ranked := [each for each in found if each.noise]):
        return
    mean, variance = true_spread(ranked)
    ranked.sort(key=lambda each: (mean - each.wins) / (variance + each.noise))
    yield (
        f"{len(ranked)} pieces add {100 * mean:+.1f} points on average. "
        f"Beyond chance, their standard deviation is {100 * sqrt(variance):.1f}."
    )
    yield f"{'':34}{'runs':>5}{'points':>8}{'interval':>14}{'likely':>8}{'Wounds a fight':>17}"
    for each in (*ranked[:most], *ranked[most:][-most:]):
        likely = mean + (each.wins - mean) * variance / (variance + each.noise)
        low, high = (100 * end for end in each.interval)
        yield (
            f"{each.piece:34}{each.runs:5}{100 * each.wins:+8.0f}{low:+7.0f} to {high:+3.0f}"
            f"{100 * likely:+8.0f}{each.wounds:+9.1f} +/- {each.wounds_margin:.1f}"
        )
