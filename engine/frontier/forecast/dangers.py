"""Each figure's chances of harm, from a few samples of the rest of a Round.

Counting the samples in which a figure was hurt would take hundreds of them. Each attack in a sample
is counted at its exact odds instead, so the samples need only show which attacks are made.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.frontier import events as ev
from engine.frontier.state import Battle, FigureId
from engine.kernel.events import Event


class Danger(NamedTuple):
    """The chances that a figure is attacked, takes a Wound, and is Nixed."""

    attacked: float = 0
    hurt: float = 0
    out: float = 0


class _Trials:
    """The chances that a figure ran of one kind of harm in one sample, until the harm came."""

    def __init__(self) -> None:
        self.chances: list[float] = []
        self.came = False

    def run(self, chance: float) -> None:
        if not self.came:
            self.chances.append(chance)

    def suffer(self, priced: bool) -> None:
        """Harm that no attack priced, such as a hazard's, counts as certain in this sample."""
        if not priced:
            self.run(1)
        self.came = True


def dangers(battle: Battle, samples: Sequence[Sequence[Event]]) -> Mapping[FigureId, Danger]:
    attacked, hurt, out = zip(*map(_trials, samples), strict=True)

    def danger(figure: FigureId) -> Danger:
        wounded, nixed = (_chance([each[figure] for each in harm]) for harm in (hurt, out))
        share = sum(figure in each for each in attacked) / len(samples)
        return Danger(share, max(wounded, nixed), nixed)

    return {
        each.id: danger(each.id) for each in (*battle.pioneers, *battle.hostiles, *battle.props)
    }


def _trials(
    events: Sequence[Event],
) -> tuple[set[FigureId], Mapping[FigureId, _Trials], Mapping[FigureId, _Trials]]:
    """Who was attacked in a sample, and each figure's trials of a Wound and of a Nix."""
    attacked = set[FigureId]()
    hurt, out = defaultdict[FigureId, _Trials](_Trials), defaultdict[FigureId, _Trials](_Trials)
    latest: tuple[FigureId, str, FigureId] | None = None
    for event in events:
        if isinstance(event, ev.Attacked):
            latest = event.target, event.weapon, event.attacker
            attacked.add(event.target)
            hurt[event.target].run(float(event.wound))
            out[event.target].run(float(event.nix))
        elif isinstance(event, ev.Wounded | ev.Nixed):
            trials = (hurt if isinstance(event, ev.Wounded) else out)[event.figure]
            trials.suffer(priced=latest == (event.figure, event.cause, event.by))
    return attacked, hurt, out


def _chance(samples: Sequence[_Trials]) -> float:
    """The Kaplan-Meier estimate: a trial's chance is its mean over the samples still unharmed."""
    spared = 1.0
    for place in range(max(len(each.chances) for each in samples)):
        faced = [each.chances[place] for each in samples if place < len(each.chances)]
        escaped = sum(not each.came and place >= len(each.chances) for each in samples)
        spared *= 1 - sum(faced) / (len(faced) + escaped)
    return 1 - spared
