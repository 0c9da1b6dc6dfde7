"""The job board: the trail so far, what is on offer, and what to beware of."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import get_args

from engine.frontier import muster
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, ledger, outlaw
from engine.frontier.campaign.state import Campaign, Job
from engine.frontier.definitions.sheets import Category
from tui.campaign.controller import CampaignController
from tui.frontier.briefing import briefing
from tui.frontier.campaign import outlaw_words, posters, story_words
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.posters import Poster, Wall
from tui.frontier.campaign.trail_map import colour_of, scenery, trail_map
from tui.toolkit import text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Part, Span, line

_LANDS = get_args(Category)
_LEAST_TRAIL = 3
_LEAST_POSTER = 8


class JobBoard(Wall):
    title = "Job board"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        jobs = controller.state.jobs
        first = next((n for n, job in enumerate(jobs) if job.finale), len(jobs) // 2)
        super().__init__(controller, first)

    @property
    def count(self) -> int:
        return len(self.run.jobs)

    @property
    def job(self) -> Job:
        return self.run.jobs[self.place]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("←→", "pick"), ("Enter", "take the job"), ("x", "briefing"), ("p", "Posse")]

    def handle(self, key: str) -> bool:
        if key == "enter" and self.job.finale:
            self.confirm("The last ride?", _last_word(self.run), "Ride for it", self._take)
        elif key == "enter":
            self._take()
        elif key == "x":
            self.shell.open(Reader(self.shell, "Briefing", list(briefing_for(self.run, self.job))))
        elif key == "p":
            self.shell.open(PossePage(self.controller))
        else:
            return super().handle(key)
        return True

    def _take(self) -> None:
        self.answer(an.Choose(self.place))

    def body(self, size: Size) -> Sequence[Line]:
        """The trail, posters and goal. A short screen loses the sky, then the goal's end."""
        run, width, ascii_only = self.run, size.width, self.shell.styles.ascii_only
        warnings = margined(list(forebodings(run, self.job)), width)
        warnings = warnings[: size.height - _LEAST_TRAIL - _LEAST_POSTER - 1]
        goals = [margined(list(goal_of(run, job)), width) for job in run.jobs]
        trail, tallest_goal = trail_map(run, width, ascii_only), max(map(len, goals))
        room, inner = size.height - len(warnings), posters.inner_width(len(run.jobs), width)
        for roomy in (True, False):
            bills = [_poster(run, job, inner, roomy, ascii_only) for job in run.jobs]
            height = min(posters.height_of(bills, width), room - _LEAST_TRAIL - 1)
            if (spare := room - height - tallest_goal - len(trail)) >= 0:
                break
        trail = trail[min(max(0, -spare), len(trail) - _LEAST_TRAIL) :]
        gap: list[Line] = [()] if spare >= 3 else []
        rows = [*gap, *trail, *gap]
        rows += [*self.pinned(bills, Size(width, height), len(rows)), *gap, *goals[self.place]]
        if len(rows) > room:
            more = line(Span(" x", "key"), Span(" shows the rest ", "dim"))
            rows[room - 1 :] = [text.spread(rows[room - 1], more, width)]
        return [*text.padded(rows, width, room), *warnings]


def margined(lines: Sequence[Line], width: int) -> list[Line]:
    return [line(" ", row) for row in text.wrap_all(lines, width - 2)]


def _poster(run: Campaign, job: Job, width: int, roomy: bool, ascii_only: bool) -> Poster:
    content = run.content
    adventure, setting = content.adventure[job.adventure], content.setting[job.setting]
    twist = content.complication.get(job.complication or "")
    name = text.centred(line(Span(adventure.name, "title")), width)
    place = text.centred(line(Span(setting.name, colour_of(content, job.setting))), width)
    trouble = line(Span(f"◊ {twist.name}", "warning") if twist else Span("No complication", "dim"))
    pay = line(Span(f"{job.coin} Coin", "moxie"), text.DOT, Span(f"{job.rep} Rep", "strong"))
    reward = text.centred(line(Span("Win it all", "title")) if job.finale else pay, width)
    title, hostiles = job.risk or "Finale", _hostiles(run, job)
    if not roomy:
        return Poster(title, [name, place, *hostiles], [trouble, reward])
    view = scenery(content, job.setting, width, ascii_only)
    lines = [name, place, view, (), line(adventure.text), (), *hostiles, (), trouble]
    lines += [line(twist.text)] if twist else []
    return Poster(title, lines, [line(Span("─" * width, "frame")), reward])


def _hostiles(run: Campaign, job: Job) -> Iterator[Line]:
    sheets = run.content.hostile
    letters = muster.letters(run.content, battle_setup.engagement(run, job).setup)
    groups = sorted(job.groups, key=lambda group: _LANDS.index(sheets[group].category))
    for lands, natives in groupby(groups, lambda group: sheets[group].category):
        yield line(Span(lands.title(), "dim"))
        for group in natives:
            sheet = sheets[group]
            count = 1 if sheet.lone else sheet.per_player * len(run.seats)
            letter = Span(letters[group], f"hostile {sheet.colour}")
            yield line(letter, f" {sheet.name}", Span(f" ×{count}", "dim"))


def goal_of(run: Campaign, job: Job) -> Iterator[Line]:
    for number, stage in enumerate(run.content.adventure[job.adventure].stages):
        yield line(Span("Then: " if number else "Goal: ", "title"), stage.text or stage.name)


def forebodings(run: Campaign, job: Job) -> Iterator[Line]:
    def warning(head: str, rest: Part, role: str = "bad") -> Line:
        return line(Span(f"◊ {head}", role), " ", rest)

    for marshal in filter(None, map(run.marshal, run.seats)):
        if marshal.grave:
            yield warning(marshal.name, "will die of the next grave injury.")
    if run.failures and not run.trail.lands:
        left = run.trail.failures - run.failures
        failed = f"{text.counted(run.failures, 'job')} failed in a row."
        yield warning(
            failed, "One more ends the run." if left == 1 else f"{left} more end the run."
        )
    if run.outlaw:
        yield warning(f"Outlaw: {outlaw.deputy(run).known_as}.", outlaw_words.terms(run, job))
    for omen in (run.content.ability[name] for name in run.omens):
        yield warning(f"Omen: {omen.name}.", omen.text, "warning")
    if job.adventure in run.offers:
        yield warning("Offered on the trail.", "It stays on the board until it is won.", "strong")
    yield from story_words.standing(run)


def briefing_for(run: Campaign, job: Job) -> Iterator[Line]:
    battle = battle_setup.engagement(run, job, invaded=bool(outlaw.certainty(run, job)))
    yield from outlaw_words.kept(run) if outlaw.chance_to_join(run, job) else ()
    yield from briefing(battle.content, battle.setup)
    yield ()
    yield from forebodings(run, job)


def _last_word(run: Campaign) -> list[Line]:
    names = [each.name for name, each in run.content.improvement.items() if name in run.camp]
    unbuilt = len(ledger.improvements(run)) - len(names)
    return [
        line("Win or lose, the run ends there."),
        line(Span("Built: ", "strong"), ", ".join(names) or "nothing", "."),
        line(Span(f"{unbuilt} more could still be built in town." if unbuilt else "", "dim")),
    ]
