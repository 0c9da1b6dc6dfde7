"""The line above the board: the goals, the clock and the order of play."""

from engine.frontier.definitions import world
from engine.frontier.queries import endings, goals
from engine.frontier.state import Battle, seat_of
from tui.frontier import statuses, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def headline(battle: Battle, width: int) -> Line:
    """All that fits in `width`. What matters least is left out first."""
    last = battle.round == battle.last_round
    clock = Span(f"Round {battle.round}/{battle.last_round}", "warning" if last else "")
    parts: dict[str, text.Part] = {
        "adventure": Span(battle.adventure.name, "strong"),
        "goals": goal_progress(battle),
        "bonus": bonus_progress(battle),
        "counters": statuses.counters(battle.content, battle.counters),
        "stage": f"Stage {battle.stage_number}/{len(battle.adventure.stages)}",
        "clock": clock if battle.round else f"{battle.last_round} Rounds",
        "frak": "FRAK " + "+".join(map(str, battle.frak)),
        "turns": _order_of_play(battle),
    }
    cuts: list[tuple[str, text.Part]] = [
        ("adventure", ""),
        ("stage", ""),
        ("turns", _next_turn(battle)),
        *_last_cuts(battle),
        ("goals", ""),
    ]
    for name, shorter in cuts:
        if text.width_of(text.joined(parts.values())) > width:
            parts[name] = shorter
    return text.joined(parts.values())


def _last_cuts(battle: Battle) -> list[tuple[str, text.Part]]:
    if not battle.stage.orders_first:
        return [("frak", ""), ("turns", ""), ("bonus", ""), ("counters", "")]
    # The Posse always goes first here, and its FRAK has to last for several fights.
    brief = bonus_progress(battle, named=False)
    return [("turns", ""), ("bonus", brief), ("bonus", ""), ("counters", ""), ("frak", "")]


def goal_progress(battle: Battle) -> Line:
    return text.joined(_after(goal.text, _count(battle, goal)) for goal in battle.stage.goals)


def bonus_progress(battle: Battle, named: bool = True) -> Line:
    """The Stage's optional goals, or nothing if it has none. Unless `named`, only their counts."""
    parts = []
    for place, bonus in enumerate(battle.stage.bonus):
        count = _bonus_count(battle, place, bonus)
        # What there is to spare means nothing without the goal's name.
        brief = count._replace(text="on track") if count.text.endswith("to spare)") else count
        parts.append(_after(bonus.goal.text, count) if named else brief)
    return line(Span("Bonus: ", "dim"), text.joined(parts, ", ")) if parts else ()


def _bonus_count(battle: Battle, place: int, bonus: world.Bonus) -> Span:
    if endings.has_earned(battle, place):
        return Span("(earned)", "strong good")
    count, missed = _count(battle, bonus.goal), Span("(missed)", "dim")
    if battle.outcome or (bonus.by and battle.round > bonus.by):
        return missed
    if isinstance(bonus.goal, world.Protect):
        progress = goals.progress(battle, bonus.goal)
        if not progress.met:
            return missed
        count = count._replace(text=f"({progress.have - progress.need or 'none'} to spare)")
    return count._replace(text=f"{count.text} by Round {bonus.by}") if bonus.by else count


def _after(name: str, count: Span) -> Span:
    return count._replace(text=f"{name} {count.text}")


def _count(battle: Battle, goal: world.Goal) -> Span:
    """A goal's count. Only what is counted up to a mark is written as a fraction."""
    progress = goals.progress(battle, goal)
    have, need, met = progress.have, progress.need, progress.met
    match goal:
        case world.Survive():
            # The last of those Rounds counts only once it is over.
            met = met and (have > need or battle.outcome is not None)
            count = f"(survive {text.counted(need, 'Round')})"
        case world.Protect():
            count = f"{have} (keep {need})"
        case _:
            count = f"{min(have, need)}/{need}"
    return Span(count, "strong good" if met else "title")


def turn_order(battle: Battle) -> list[str]:
    """The sides in the order of this Round's turns. A Posse wins a tie with a Group."""

    def place(side: str) -> tuple[bool, bool, int, bool]:
        is_group = seat_of(side) is None
        face = battle.initiative[side] if is_group or not battle.stage.orders_first else 0
        gone = side in battle.had_turn and side != battle.turn
        return not gone, side != battle.turn, face, is_group

    return sorted(battle.initiative, key=place)


def yet_to_act(battle: Battle) -> list[str]:
    return [side for side in turn_order(battle) if side not in (*battle.had_turn, battle.turn)]


def _order_of_play(battle: Battle) -> Line:
    sides = (
        line("►" if side == battle.turn else "", _label(battle, side))
        for side in turn_order(battle)
    )
    return line(Span("Turns: ", "dim"), text.joined(sides, ", ")) if battle.initiative else ()


def _next_turn(battle: Battle) -> Line:
    if later := yet_to_act(battle):
        return line(Span("Next: ", "dim"), _label(battle, later[0]))
    return line(Span("Last turn", "dim")) if battle.turn else ()


def _label(battle: Battle, side: str) -> Span:
    name = words.side_name(battle, side)
    is_you = seat_of(side) is not None and len(battle.seats) == 1
    done = side in battle.had_turn and side != battle.turn
    return Span("You" if is_you else name.text, "dim" if done else name.role)
