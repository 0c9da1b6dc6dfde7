"""What each crew is told before a battle."""

import re

from engine.heroes.rules.goals import CLOCK_TURN, has_clock
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from tui.skirmish.view import Brief

_ORDER_AND_PAY = re.compile(r"(.+?): (.+)", re.DOTALL)
"""A part's text says what to do, and after a colon, what that pays."""


def brief(battle: Battle, seat: Seat) -> Brief:
    part, detail = battle.part(seat), ""
    goal = (part and part.text) or "Be the last crew on the board."
    if split := _ORDER_AND_PAY.fullmatch(goal):
        goal, detail = f"{split[1]}.", f"It pays {split[2]}"
    elif not (part and part.goals):
        detail = f"Outlasting the rest pays {battle.scenario.renown} Renown."
    return Brief(
        goal=goal,
        detail=detail,
        score="The most Renown earned wins, and if all are level it is a draw.",
        end=f"When the job is settled, or {_time_limit(battle)}.",
        part=part.name if part else "",
        allies=[each for each in battle.seats if battle.teams[each] == battle.teams[seat]],
    )


def _time_limit(battle: Battle) -> str:
    if has_clock(battle):
        return f"by the clock: after turn {CLOCK_TURN}, a d10 names the last turn"
    return f"after turn {battle.scenario.turns}"
