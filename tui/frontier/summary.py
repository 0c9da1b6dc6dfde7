"""The report at the end of a battle."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from engine.frontier import events as ev
from engine.frontier.queries.endings import has_earned
from engine.frontier.state import Battle, Side, Status
from engine.kernel.events import Event
from tui.frontier import bonuses, words
from tui.frontier.headline import goal_progress
from tui.frontier.log import outcome_text, unmet_goals
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_LONG_ODDS = 0.5
_MOST_ROWS = 8


def summary(story: Iterable[tuple[Battle, Event]], end: Battle) -> tuple[str, list[Line]]:
    assert end.outcome is not None
    dealt, nixes, falls = Counter[str](), Counter[str](), dict[str, str]()
    longest: tuple[Fraction, Line] | None = None
    attack: ev.Attacked | None = None
    for battle, event in story:
        attack = event if isinstance(event, ev.Attacked) else attack
        if not isinstance(event, ev.Wounded | ev.Nixed):
            continue
        side = battle.figures[event.figure].side
        if isinstance(event, ev.Wounded):
            dealt[event.by] += event.amount if side is Side.HOSTILE else 0
        elif side is Side.PIONEER:
            foe = battle.figures.get(event.by)
            falls[event.figure] = foe.sheet.name if foe else words.rule(battle, event.cause)
        elif side is Side.HOSTILE:
            nixes[event.by] += 1
            by_it = attack and attack.dealt(event)
            slayer = battle.figures.get(event.by)
            ours = by_it and slayer and slayer.side is Side.PIONEER
            if attack and attack.nix and ours and (longest is None or attack.nix < longest[0]):
                shot = line(words.name(battle, event.by), " on ", words.name(battle, event.figure))
                longest = attack.nix, shot

    def row(name: text.Part, wounds: object, nixed: object, fate: text.Part) -> Line:
        return line(text.fit(line(name), 16), f"{wounds:>12}{nixed:>7}   ", fate)

    lines = [
        line(
            Span(outcome_text(end.outcome, unmet_goals(end)), "good" if end.outcome.won else "bad")
        ),
        text.joined(
            [
                f"Stage {end.stage_number}, Round {end.round}",
                goal_progress(end),
                f"seed {end.setup.seed}",
            ]
        ),
        *(line(Span(bonuses.receipt(each), "good")) for each in end.bonuses),
        *(
            line(Span(f"Bonus missed: {each.goal.text}.", "dim"))
            for place, each in enumerate(end.stage.bonus)
            if not has_earned(end, place)
        ),
        (),
        text.column_headings(row("", "Wounds dealt", "Nixes", "")),
    ]
    pioneers = [figure for seat in end.seats for figure in end.posse(seat)]
    if len(pioneers) > _MOST_ROWS:
        pioneers = sorted(pioneers, key=lambda each: -dealt[each.id])[:_MOST_ROWS]
    for figure in pioneers:
        fate = words.hearts(figure)
        if figure.status is Status.NIXED:
            fate = line(Span(f"Nixed by {falls.get(figure.id, 'bad luck')}", "bad"))
        elif figure.status in (Status.EXITED, Status.FLED):
            fate = line(fate, " got away")
        lines.append(row(words.name(end, figure.id), dealt[figure.id], nixes[figure.id], fate))
    if longest and longest[0] < _LONG_ODDS:
        lines += [
            (),
            line("Longest odds: ", longest[1], ", ", words.chance("Nix", longest[0], ""), "."),
        ]
    return f"{'Victory' if end.outcome.won else 'Defeat'}: {end.adventure.name}", lines
