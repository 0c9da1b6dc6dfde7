"""What a watcher could do to an enemy who acts (Overwatch)."""

from fractions import Fraction

from engine.heroes.queries import blasts, checks, moves, shots, sight
from engine.heroes.state import Battle, Figure


def watch_chance(battle: Battle, watcher: Figure, mover: Figure) -> tuple[str, Fraction] | None:
    """The gun that it would interrupt with, and the chance that this does more good than harm."""
    if not watcher.on_board or not battle.opposed(watcher, mover):
        return None
    if moves.is_beside(battle, watcher, mover) or sight.why_unseen(battle, watcher, mover):
        return None
    for name in shots.ready(watcher):
        pattern = watcher.kit.guns[name].pattern
        if pattern == "single" and not shots.why_no_shot(battle, watcher, name, mover):
            chances = shots.odds(
                battle, shots.shot(battle, watcher, name, mover, watching=True)
            ).chances
            if chances["hit"]:
                return name, chances["hit"] - chances.get("friendly_fire", 0)
        elif pattern != "single" and not blasts.why_no_launch(battle, watcher, name, mover.at):
            covered = shots.under(battle, blasts.aimed_area(battle, watcher, name, mover.at))
            if not all(battle.opposed(watcher, each) for each in covered):
                return name, Fraction(0)
            if pattern == "flame":
                return name, checks.chance(
                    shots.shot(battle, watcher, name, mover, True, shots.BURST).check
                )
            return name, blasts.launch_odds(battle, watcher, name, mover.at, True).chances[
                "on_target"
            ]
    return None
