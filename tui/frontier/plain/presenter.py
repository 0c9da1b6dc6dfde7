"""The frontier game as the plain mode hears it."""

from collections.abc import Iterable, Sequence
from math import dist

from engine.board.cells import Area, Cell, bit, cells, distance
from engine.board.sight import cover
from engine.frontier.decisions.repertoire import fresh_points
from engine.frontier.queries import advances, space
from engine.frontier.queries.reach import Reach
from engine.frontier.queries.sight import can_see
from engine.frontier.state import Battle, posse_side
from engine.kernel.decisions import RefusedError, Seat
from tui.frontier import examining, manuals, words
from tui.frontier.deploying_and_daring import DaringPrompt, DeployingPrompt
from tui.frontier.goal_notice import goal_notice
from tui.frontier.plain import page_voices, survey
from tui.frontier.plain.log import SpokenLog
from tui.presenting.battle import Prompt
from tui.presenting.log import Log
from tui.presenting.plain import NamedPlace, PlainPresenter
from tui.presenting.voice import Speaker, Voice
from tui.toolkit import text
from tui.toolkit.shell import Page
from tui.toolkit.text import Line, Part, line

_VERBS = {
    "move": "good places to go; or move north 3, move toward someone, move cover",
    "fire": "shoot or strike: fire 2, fire and a name, and a weapon's name if you like",
    "split": "share one attack between two targets",
    "throw": "a grenade: good places for it, or throw north 5, or at someone",
    "charge": "run in and strike",
    "use": "an objective, an item or an ability",
    "reload": "a weapon that needs it",
    "overwatch": "keep an action for the Hostiles' turn",
    "rally": "spend 1 Moxie to heal 1 Wound",
    "focus": "get up when Stunned",
    "withdraw": "get out of a Brawl",
    "leave": "leave the board by its edge",
    "place": "while deploying, put this figure elsewhere in the camp",
    "dare": "try for an Audacious Action",
    "ride": "move everyone who has yet to act toward a place",
    "end": "end this figure's activation; end turn ends everyone's",
    "pass": "the same as end turn",
}
_COVER = {"none": 0, "light": 1, "heavy": 2}


class FrontierPlainPresenter(PlainPresenter[Battle]):
    verbs = _VERBS
    manuals = manuals.ALL
    has_forecast = True

    def voice(self, speaker: Speaker, page: Page) -> Voice | None:
        return page_voices.voice(speaker, page)

    def log(self, dice: bool) -> Log[Battle]:
        return SpokenLog(dice)

    def turn(self, state: Battle, seat: Seat, prompt: Prompt, figure: str) -> Line:
        whose = line(words.side_name(state, posse_side(seat)), ". ") if state.seats[1:] else ()
        notice = () if prompt.out_of_turn or not state.round else goal_notice(state)
        return text.joined([notice, line(whose, _wanted(state, prompt, figure))], " ")

    def status(self, state: Battle, seat: Seat) -> Iterable[Part]:
        return survey.status(state, seat)

    def posse(self, state: Battle, seat: Seat, origin: Cell) -> Iterable[Part]:
        return survey.posse(state, seat, origin)

    def hostiles(self, state: Battle, figure: str, origin: Cell) -> Iterable[Part]:
        return survey.hostiles(state, state.figures.get(figure), origin, aims={})

    def objectives(self, state: Battle, origin: Cell) -> Sequence[NamedPlace]:
        return survey.objectives(state, origin)

    def named_places(self, state: Battle, origin: Cell) -> Sequence[NamedPlace]:
        return survey.named_places(state, origin)

    def describe(self, state: Battle, cell: Cell, figure: str, in_full: bool) -> Iterable[Part]:
        viewer = state.figures.get(figure)
        if in_full:
            return examining.examine(state, cell, viewer)
        if space.figure_at(state, cell) in (*state.pioneers, *state.hostiles):
            return [examining.glance(state, cell, viewer)[0], f"On {self.ground(state, cell)}"]
        return examining.glance(state, cell, viewer)

    def ground(self, state: Battle, cell: Cell) -> str:
        return ", ".join([state.board.terrain(cell).name, *examining.ground_traits(state, cell)])

    def toward(self, state: Battle, prompt: Prompt, figure: str, goal: Cell) -> Cell:
        mover, there = state.figures[figure], space.figure_at(state, goal)
        reach = Reach(state, mover)
        area = space.around(state, there) if there else bit(goal)
        field = advances.field(state.board, area, reach.gait, reach.hazards)
        best = field.nearest(_safe_ends(reach) | bit(mover.at))
        if not best or best & bit(mover.at):
            raise RefusedError("No Move gets any nearer.")
        return min(cells(best), key=lambda cell: dist(cell, goal))

    def shelter(self, state: Battle, prompt: Prompt, figure: str) -> Cell:
        mover = state.figures[figure]

        def merit(cell: Cell) -> tuple[int, int, int]:
            """The fewest clear shots at it, then the thickest cover, then the shortest walk."""
            seen = (h for h in state.hostiles if can_see(state, mover.moved_to(cell), h))
            grades = [_COVER[cover(state.board, each.at, cell)] for each in seen]
            return -grades.count(0), sum(grades), -distance(cell, mover.at)

        best = max([mover.at, *cells(_safe_ends(Reach(state, mover)))], key=merit)
        if best == mover.at:
            raise RefusedError("There is no better cover within one Move.")
        return best


def _safe_ends(reach: Reach) -> Area:
    return reach.ends & ~reach.contact & ~reach.hazards


def _wanted(battle: Battle, prompt: Prompt, figure: str) -> Line:
    who, own = words.name(battle, figure), battle.activation
    if isinstance(prompt, DeployingPrompt):
        return line("Deploying ", who, ". Say place, or end to ride out.")
    if isinstance(prompt, DaringPrompt):
        return line("Say dare for an Audacious Action, or end to roll initiative.")
    if figure not in prompt.figures:
        return line(who, " cannot act now.")
    if prompt.out_of_turn and prompt.focus and (mover := space.figure_at(battle, prompt.focus)):
        ways = "End waits a step, and pass ignores it."
        return line(
            "Overwatch: ", who, " may act as ", words.name(battle, mover.id), " does. ", ways
        )
    mine = own if own and own.figure == figure else None
    action_points = mine or fresh_points(battle, battle.figures[figure])
    means = [text.counted(action_points.actions, "action")] if action_points.actions else []
    means += ["a free Move"] if action_points.free_move else []
    kind = {"audacious": ", Audacious", "granted": ", out of turn"}.get(
        mine.kind if mine else "", ""
    )
    stunned = ", Stunned" if battle.figures[figure].stunned else ""
    return line(who, kind, stunned, ": ", " and ".join(means) or "nothing left")


PRESENTER = FrontierPlainPresenter()
