"""What a boss's phases will do, told before they begin."""

from collections.abc import Iterable, Iterator

from engine.frontier.definitions import effects
from engine.frontier.definitions.bosses import Say, Summon
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import BossPhase, Hostile
from engine.frontier.definitions.statuses import Inflict
from engine.frontier.queries.bosses import next_phase, phases
from engine.frontier.state import Battle, Figure
from tui.frontier import vocabulary
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def listed(content: Content, sheet: Hostile, some: Iterable[BossPhase]) -> Iterator[Line]:
    """A line for each phase, for a card."""
    for phase in some:
        at = Span(f" at ♥{phase.health}", "", f" at {phase.health} Health")
        yield line("  ", Span(phase.name, "strong warning"), at, _deeds(content, sheet, phase))


def to_come(battle: Battle, figure: Figure) -> Iterator[Line]:
    ahead = phases(battle, figure)[battle.boss_phases.get(figure.sheet.entry, 0) :]
    return listed(battle.content, battle.hostile_sheet(figure), ahead)


def starting(battle: Battle, figure: Figure, chance: Line) -> Line:
    """The line of a preview that says that a boss's next phase may begin, and what it does."""
    phase = next_phase(battle, figure)
    assert phase is not None
    return line(
        text.joined([Span(f"Starts {phase.name}", "strong warning"), chance], " "),
        _deeds(battle.content, battle.hostile_sheet(figure), phase),
    )


def _deeds(content: Content, sheet: Hostile, phase: BossPhase) -> str:
    deeds = [_briefly(content, sheet, each) for each in phase.effects if not isinstance(each, Say)]
    deeds += [f"a new Order ({order.text or order.name})" for order in phase.orders.values()]
    return f": {', '.join(deeds)}." if deeds else "."


def _briefly(content: Content, sheet: Hostile, step: effects.Effect) -> str:
    match step:
        case Summon() if step.times > 1:
            return f"summon {content.hostile[step.hostile].name} ×{step.times}"
        case Inflict(who="self", per=None, times=1):
            stacks = f" {step.amount}" if step.amount > 1 else ""
            return f"gain {content.status[step.status].name}{stacks}"
        case effects.ForEach(effects=(only,)) if _is_on_every_foe(step) and only.who == "target":
            return vocabulary.effect(content, sheet, only, "every Pioneer")
    return vocabulary.effect(content, sheet, step, "whoever hurt it")


def _is_on_every_foe(step: effects.ForEach) -> bool:
    return step == effects.ForEach(side="enemy", effects=step.effects)
