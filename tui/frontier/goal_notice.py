"""What a player is told when the goals are met, or are lost, and the fight goes on."""

from engine.frontier.queries import endings
from engine.frontier.queries.lost_goals import lost_goals
from engine.frontier.state import Battle
from tui.toolkit import keys, text
from tui.toolkit.text import Line, Span, line


def goal_notice(battle: Battle) -> Line:
    """What is left to do, or nothing while the goals are still being fought for."""
    if battle.failure is not None:
        return line(Span("The job is lost. ", "strong bad"), "The fight ends with this Round.")
    if endings.ends_early(battle):
        end = Span(keys.key_for("end"), "key", 'Saying "end"')
        return line(
            Span("The job is done. ", "strong good"), end, " ends the fight.", _open_bonus(battle)
        )
    if endings.goals_are_met(battle):
        return line(
            Span("The goal is met", "strong good"),
            ", and counts as this Round ends.",
            _open_bonus(battle),
        )
    if lost := lost_goals(battle):
        key = keys.key_for("move")
        leave = Span(f"{key} {key}", "key", 'say "leave"')
        hopeless = any(endings.lacks_the_means(battle, goal) for goal in lost)
        clears = "cleared" in battle.stage.ends_when and not hopeless
        way_out = "Nix every Hostile, or leave" if clears else "You may leave"
        verdict = Span("The goal is out of reach. ", "strong bad")
        return line(verdict, way_out, " by an edge: ", leave, ".")
    return ()


def _open_bonus(battle: Battle) -> Line:
    """The optional goals that are still worth an action."""
    names = (bonus.goal.text for bonus in endings.still_to_earn(battle))
    listed = text.joined(names, ", ")
    return line(" Bonus still open: ", listed, ".") if listed else ()
