"""After a job: the dice for those who fell, and the takings. Or the offer of another try."""

from collections.abc import Sequence
from itertools import chain

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger
from engine.frontier.campaign.rules.reckoning import ending
from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import dice_art, fates, land_map, sentences
from tui.frontier.campaign.results_scene import ResultsScene, beside, folded, framed, inset
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.takings import since_the_fight, takings
from tui.frontier.campaign.trail_map import trail_map
from tui.toolkit import keys, text
from tui.toolkit.menu import Chooser, Item
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_TAKINGS_WIDTH = 54
_TWO_COLUMNS = 110
_SETBACK_WIDTH = 76
_ABOUT_ROWS = 3


def verdict_on(run: Campaign) -> Line:
    assert run.job is not None
    assert run.result is not None
    outcome = run.result.outcome
    return text.joined(
        [
            Span("Victory", "strong good") if outcome.won else Span("Defeat", "strong bad"),
            Span(run.content.adventure[run.job.adventure].name, "title"),
            run.content.setting[run.job.setting].name,
            text.counted(run.result.rounds, "Round"),
            "" if outcome.won else sentences.outcome(run.content, run.job, run.result),
        ]
    )


class Reckoning(ResultsScene):
    title = "The Reckoning"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        self.story_so_far = since_the_fight(controller.story())
        self.the_fallen = list(fates.casualties(self.story_so_far))
        self._shown = len(self.the_fallen) - 1
        super().__init__(controller, dice=len(self.the_fallen))

    @property
    def run(self) -> Campaign:
        """The campaign to show: the earlier one while dice fall, so as to give nothing away."""
        return self.story_so_far[0][0] if self.rolling else self.controller.state

    def body(self, size: Size) -> Sequence[Line]:
        width = size.width - 2
        head = folded([verdict_on(self.run)], width)
        head += self._dice(width) if self.the_fallen else [line("Everyone rode home."), ()]
        room = size.height - len(head)
        rows = self._report(width, tabled=True)
        if len(rows) > room and width < _TWO_COLUMNS:
            rows = self._report(width, tabled=False)
        trail = trail_map(self.run, width, self.shell.styles.ascii_only)
        left = Size(width, 0 if self.rolling or ending(self.run) else room - len(rows))
        if ahead := land_map.in_spare_room(self.run, left, self.shell.styles.ascii_only):
            rows += ahead
        elif (spare := room - len(rows) - len(trail)) > 0:
            rows += [*text.padded([], width, spare), *trail]
        return inset([*head, *self.scrolled(rows, room)], 1)

    def _dice(self, width: int) -> list[Line]:
        place = self.in_hand if self.rolling else self._shown
        casualty = self.the_fallen[place]
        table = fates.table(casualty, place < self.landed, width - 2 - dice_art.WIDTH)
        rows = beside(self.die(casualty.face, casualty.tone), dice_art.WIDTH, table)
        name = sentences.short(Span(casualty.pioneer.name))
        who = text.plain(sentences.introduced(self.run.content, casualty.pioneer, name))
        title = f"{who}: roll {place + 1} of {len(self.the_fallen)}"
        return text.boxed(title, rows, width, len(rows) + 2)

    def _report(self, width: int, tabled: bool) -> list[Line]:
        so_far = enumerate(self.the_fallen[: self.in_hand + 1])
        accounts = [fates.account(each, n < self.landed) for n, each in so_far]
        earned = [] if self.rolling else takings(self.story_so_far, self.run, tabled)
        if accounts and width >= _TWO_COLUMNS:
            fallen = [row for account in accounts for row in (*account, ())][:-1]
            left = width - _TAKINGS_WIDTH
            return [(), *beside(folded(fallen, left - 3), left, folded(earned, _TAKINGS_WIDTH))]
        gap: list[Line] = [()] if accounts and earned else []
        return folded([*chain(*accounts), *gap, *earned], width)

    def hints(self) -> Sequence[tuple[str, str]]:
        others = [("←→", "each die")] if len(self.the_fallen) > 1 and not self.rolling else []
        return [*self.reading_hints("go on"), *others]

    def handle(self, key: str) -> bool:
        if self.read_on(key):
            return True
        if key in keys.LEFT + keys.RIGHT and self.the_fallen:
            self._shown = (self._shown + (1 if key in keys.RIGHT else -1)) % len(self.the_fallen)
        elif key == "enter":
            self.answer(an.Onward())
        else:
            return False
        return True


class Setback(Scene):
    title = "Setback"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.chooser = Chooser(self.choices)
        self._list_top = 0

    def choices(self) -> list[Item]:
        again = "The same job and the same Posse, with fresh dice. The chronicle will tell of it."
        return [
            Item("Try again", lambda: self.answer(an.Retry()), about=[again]),
            Item("Take the loss", self._ask, about=self._costs()),
        ]

    def _costs(self) -> list[str]:
        run = self.run
        assert run.job is not None
        assert run.result is not None
        if run.job.finale:
            return ["The Homestead is lost, and the run ends."]
        if run.here and run.here.kind == "boss":
            return ["The boss holds the road, and the run ends."]
        if run.here:
            costs = ["The fight pays no reward, and only a part of its Coin and Rep."]
        elif run.failures + 1 >= run.trail.failures:
            return [f"That makes {run.trail.failures} failed jobs in a row, and the run ends."]
        else:
            rep = ledger.scaled(run.job.rep, run.trail.failure_rep)
            coin = ledger.consolation(run, run.job, run.result) or "no"
            costs = [
                f"The job pays {coin} Coin, no salvage and {rep} Rep.",
                f"It is failed job {run.failures + 1} of the {run.trail.failures} that end a run.",
            ]
        if fallen := sum(deeds.fall is not None for deeds in run.result.deeds):
            nixed = text.counted(fallen, "Nixed Pioneer")
            costs.append(f"The Reckoning rolls for {nixed}, {run.trail.defeat} worse for the loss.")
        return costs

    def _ask(self) -> None:
        about = [line(each) for each in self._costs()]
        self.confirm("Take the loss?", about, "Let it stand", lambda: self.answer(an.Onward()))

    def body(self, size: Size) -> Sequence[Line]:
        run = self.run
        assert run.result is not None
        down = [sentences.name(run, deeds.pioneer) for deeds in run.result.deeds if deeds.fall]
        story = [
            verdict_on(run),
            (),
            line("Nixed: ", sentences.listed(map(sentences.short, down)) or "nobody", "."),
            (),
            line("That is how it might have gone. This is a forgiving trail."),
        ]
        rows = [*framed(f"Attempt {len(run.attempts)}", story, _SETBACK_WIDTH), ()]
        rows += [*self.chooser.rows(_SETBACK_WIDTH, len(self.chooser)), ()]
        trail = trail_map(run, _SETBACK_WIDTH, self.shell.styles.ascii_only)
        if len(rows) + _ABOUT_ROWS + len(trail) < size.height:
            rows = [*trail, (), *rows]
        above = text.padded([], 0, max(0, size.height - len(rows) - _ABOUT_ROWS) // 2)
        self._list_top = len(above) + len(rows) - len(self.chooser) - 1
        rows += folded((line("  ", each) for each in self.chooser.current.about), _SETBACK_WIDTH)
        return inset([*above, *rows], (size.width - _SETBACK_WIDTH) // 2)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "pick"), ("Enter", "choose")]

    def handle(self, key: str) -> bool:
        return self.chooser.press(key)

    def point(self, x: int, y: int) -> None:
        self.chooser.click(y - self._list_top)
