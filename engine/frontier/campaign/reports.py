"""What a campaign keeps of a battle, so that it never needs to read that battle again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from attrs import field, frozen

from engine.frontier import events as ev
from engine.frontier.campaign.credits import Credit, CreditTally
from engine.frontier.definitions.counters import Tally
from engine.frontier.state import Battle, Earned, FigureId, Outcome, Side, Status
from engine.kernel.events import Event, Roll
from engine.kernel.luck import Luck as Luck


@frozen
class Fall:
    """Where a Pioneer was Nixed. `foe` and `cause` are names, and either may be empty."""

    stage: int
    round: int
    foe: str = ""
    cause: str = ""


@frozen
class Deeds:
    """One Pioneer's part. There is a `fall` only if they were still down at the end."""

    pioneer: int
    nixes: int = 0
    wounds: int = 0
    fall: Fall | None = None
    used: Mapping[str, int] = field(factory=dict)
    """Uses gone of each item with a Limit, counting those of earlier jobs."""
    hurt: int = 0
    """The Wounds that they had at the end."""
    done: Mapping[str, int] = field(factory=dict)
    """How often they did each deed that can earn a nickname."""


@frozen
class Shot:
    """A Nix against long odds."""

    pioneer: int
    target: str
    weapon: str
    chance: Fraction


@frozen(kw_only=True)
class Result:
    outcome: Outcome
    stage: int
    rounds: int
    """In all its Stages together."""
    deeds: tuple[Deeds, ...]
    best_shot: Shot | None = None
    ours: Luck = field(factory=Luck)
    theirs: Luck = field(factory=Luck)
    outlaw: Literal["absent", "nixed", "escaped"] = "absent"
    outlaw_victor: int | None = None
    """Who last wounded an Outlaw who then fled or fell, or 0 if no Pioneer did."""
    aided: bool = False
    counters: Mapping[str, Tally] = field(factory=dict, hash=False)
    """The run's counters that it changed, as it left them."""
    bonuses: tuple[Earned, ...] = ()
    frak: tuple[int, ...] = ()
    """What each Posse had left."""
    credits: tuple[Credit, ...] = ()


def result(
    riders: Mapping[FigureId, int],
    story: Iterable[tuple[Battle, Event]],
    end: Battle,
    aided: bool,
    outlaw_sheet: str,
) -> Result:
    """`riders` gives the Pioneer that each figure stood for."""
    assert end.outcome is not None
    nixes, wounds, falls = Counter[str](), Counter[str](), dict[str, Fall]()
    luck = dict.fromkeys(Side, Luck())
    rounds, shots, attack = 0, list[Shot](), None
    work, last_blow = CreditTally(riders), dict[FigureId, FigureId]()
    for battle, event in story:
        work.tell(battle, event)
        match event:
            case ev.RoundBegun():
                rounds += 1
            case ev.Attacked():
                attack = event
            case Roll() if roller := battle.figures.get(event.by):
                luck[roller.side] = luck[roller.side].plus(Luck.of(event))
            case ev.Wounded() if battle.figures[event.figure].side is Side.HOSTILE:
                wounds[event.by] += event.amount
                last_blow[event.figure] = event.by
            case ev.Nixed() if event.figure in riders:
                falls[event.figure] = _fall(battle, event)
            case ev.Nixed() if battle.figures[event.figure].side is Side.HOSTILE:
                nixes[event.by] += 1
                last_blow[event.figure] = event.by
                # A Nix that the odds gave no chance came from some ability, and not from the shot.
                if attack and attack.dealt(event) and attack.nix and event.by in riders:
                    target = battle.figures[event.figure].sheet.name
                    weapon = battle.weapon(event.by, attack.weapon).name
                    shots.append(Shot(riders[event.by], target, weapon, attack.nix))

    def deeds(name: FigureId) -> Deeds:
        figure = end.figures[name]
        fall = falls[name] if figure.status is Status.NIXED else None
        return Deeds(riders[name], nixes[name], wounds[name], fall, figure.used, figure.wounds)

    lone = (f for f in end.figures.values() if f.sheet.part in ("loner", "quarry"))
    outlaw = next((f for f in lone if (f.sheet.first_entry or f.sheet.entry) == outlaw_sheet), None)
    beaten = outlaw if outlaw and outlaw.status in (Status.NIXED, Status.FLED) else None
    return Result(
        outcome=end.outcome,
        stage=end.stage_number,
        rounds=rounds,
        deeds=tuple(map(deeds, riders)),
        best_shot=min(shots, key=lambda shot: shot.chance, default=None),
        ours=luck[Side.PIONEER],
        theirs=luck[Side.HOSTILE],
        outlaw=("nixed" if outlaw.status is Status.NIXED else "escaped") if outlaw else "absent",
        outlaw_victor=riders.get(last_blow.get(beaten.id, ""), 0) if beaten else None,
        aided=aided,
        counters=_changed_counters(end),
        bonuses=end.bonuses,
        frak=end.frak,
        credits=work.credits,
    )


def _changed_counters(end: Battle) -> dict[str, int]:
    kept = (name for name, each in end.content.counter.items() if each.on == "run")
    values = {name: end.counters.get(name, 0) for name in kept}
    return {k: value for k, value in values.items() if value != end.setup.counters.get(k, 0)}


def _fall(battle: Battle, event: ev.Nixed) -> Fall:
    content, foe, cause = battle.content, battle.figures.get(event.by), event.cause
    source = (
        (foe and foe.weapons.get(cause))
        or content.weapon.get(cause)
        or content.ability.get(cause)
        or content.terrain.get(cause)
    )
    return Fall(
        battle.stage_number,
        battle.round,
        foe.sheet.name if foe and foe.id != event.figure else "",
        source.name if source else "",
    )
