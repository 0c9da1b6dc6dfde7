"""What the Hostiles do in a few samples of the rest of a Round, and how often."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.definitions.conditions import Manner
from engine.frontier.state import Battle, FigureId
from engine.kernel.events import Event, Roll


class Threat(NamedTuple):
    """One figure's attacks on another with one weapon."""

    attacker: FigureId
    target: FigureId
    weapon: str
    manner: Manner
    chance: float
    """That any is made."""
    hurt: float
    """That the first wounds, if it is made."""
    out: float
    """That the first Nixes, if it is made."""
    is_certain: bool
    """Whether no die comes before the first, so that it will be made, at exactly those odds."""


class Intention(NamedTuple):
    """One way that a Hostile's part in the Round may go: all its Reactions, and its Order."""

    order: str
    """The id of the Order, or "" if it only reacts."""
    path: tuple[Cell, ...]
    strikes: tuple[tuple[Cell, str, FigureId], ...]
    """The cell from which each attack is made, with its weapon and its target."""
    blasts: tuple[tuple[Cell, str], ...]
    """Where each of its grenades and shells lands or bursts, with its weapon."""
    marked: tuple[Cell, ...] = ()
    """The cells that it marks for an attack."""
    chance: float = 1


def threats(samples: Sequence[Sequence[Event]]) -> Sequence[Threat]:
    seen = defaultdict[tuple[FigureId, FigureId, str], list[Threat]](list)
    for events in samples:
        for threat in _first_attacks(events):
            seen[threat.attacker, threat.target, threat.weapon].append(threat)
    found = (
        same[0]._replace(
            chance=len(same) / len(samples),
            hurt=sum(each.hurt for each in same) / len(same),
            out=sum(each.out for each in same) / len(same),
        )
        for same in seen.values()
    )
    return sorted(found, key=lambda each: -each.chance * (each.hurt + each.out))


def _first_attacks(events: Sequence[Event]) -> Iterator[Threat]:
    made, rolled = set[tuple[FigureId, FigureId, str]](), False
    for event in events:
        if isinstance(event, Roll):
            rolled = True
        elif isinstance(event, ev.Attacked):
            key, odds = (event.attacker, event.target, event.weapon), (event.wound, event.nix)
            if key not in made:
                hurt, out = map(float, odds)
                yield Threat(*key, event.manner, 1, hurt, out, not rolled)
            made.add(key)


def intentions(
    battle: Battle, samples: Sequence[Sequence[Event]]
) -> Mapping[FigureId, Sequence[Intention]]:
    counts = {hostile.id: Counter[Intention]() for hostile in battle.hostiles}
    for events in samples:
        for hostile, intention in _doings(battle, events).items():
            counts[hostile][intention] += 1
    return {
        hostile: [each._replace(chance=times / len(samples)) for each, times in seen.most_common()]
        for hostile, seen in counts.items()
    }


def _doings(battle: Battle, events: Sequence[Event]) -> Mapping[FigureId, Intention]:
    done = {hostile.id: Intention("", (), (), ()) for hostile in battle.hostiles}
    for event in events:
        match event:
            case ev.HostileActivated(figure=me) if me in done:
                done[me] = done[me]._replace(order=event.order)
            case ev.Moved(figure=me) if me in done:
                done[me] = done[me]._replace(path=done[me].path + event.path)
            case ev.Attacked(attacker=me) if me in done and event.manner not in ("blast", "stray"):
                origin = done[me].path[-1] if done[me].path else battle.figures[me].at
                strike = origin, event.weapon, event.target
                done[me] = done[me]._replace(strikes=(*done[me].strikes, strike))
            case ev.GrenadeLanded(grenade=mark) if mark.cells and mark.thrower in done:
                marker = done[mark.thrower]
                done[mark.thrower] = marker._replace(marked=(*marker.marked, *mark.cells))
            case ev.GrenadeLanded(grenade=blast) | ev.Exploded(source=blast) if not blast.cells:
                burst = blast.at, blast.weapon
                if (so_far := done.get(blast.thrower)) and burst not in so_far.blasts:
                    done[blast.thrower] = so_far._replace(blasts=(*so_far.blasts, burst))
    return done
