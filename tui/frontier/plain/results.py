"""What is told and not chosen: the news between stops, the Reckoning and the end of the trail."""

from collections.abc import Iterable, Iterator, Mapping

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Campaign
from engine.kernel.events import Event, Roll
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import chronicle_phrases, epilogue, fates, log, reckoning
from tui.frontier.campaign.ending import Ending
from tui.frontier.campaign.takings import takings
from tui.frontier.plain.scenes import SceneVoice
from tui.plain.pages import WIDE
from tui.presenting.voice import Speaker, Voice, Word
from tui.toolkit.text import Part, line

_TOLD_BY_A_STOP = (
    Roll,
    ev.PhaseBegun,
    ev.JobsPosted,
    ev.BattleFought,
    ev.SpoilOffered,
    ev.SpoilSettled,
    ev.RewardOffered,
    ev.RewardSettled,
    ev.KeepsakesStocked,
    ev.TownReached,
    ev.WareSold,
    ev.ApplicantHired,
    ev.Encountered,
    ev.RunEnded,
)


class ControllerVoice(Voice):
    """It tells what each choice did, where the next stop will not."""

    def __init__(self, speaker: Speaker, controller: CampaignController[Campaign]) -> None:
        super().__init__(speaker)
        self._controller = controller
        self._state, self._told = controller.state, len(controller.events)
        self._steps = len(controller.run.session.added)

    def news(self) -> None:
        controller, session = self._controller, self._controller.run.session
        if session.unsaved:
            return
        fresh = controller.events[self._told :]
        undone = any(step.cancels for step in session.added[self._steps :])
        if not undone and not any(isinstance(each, ev.JobEnded | ev.Chose) for each in fresh):
            self.speaker.say_all(self._sentences(fresh))
        self._state, self._told, self._steps = (
            controller.state,
            len(controller.events),
            len(session.added),
        )

    def _sentences(self, events: Iterable[Event]) -> Iterator[Part]:
        run = self._state
        for event in events:
            if not isinstance(event, _TOLD_BY_A_STOP):
                yield log.sentence(run, event)
            run = self._controller.run.rules.apply(run, event)


class ReckoningVoice(SceneVoice[reckoning.Reckoning]):
    def intro(self) -> Iterator[Part]:
        page = self.page
        yield reckoning.verdict_on(page.run)
        yield "" if page.the_fallen else "Everyone rode home."
        for casualty in page.the_fallen:
            yield from fates.account(casualty, landed=True)
        yield from takings(page.story_so_far, page.run, tabled=False)

    def outro(self) -> Part:
        dice = " Dice gives the odds of each roll." if self.page.the_fallen else ""
        return line("Enter goes on.", dice)

    def default(self) -> None:
        self.page.answer(an.Onward())

    def words(self) -> Mapping[str, Word]:
        dice = Word(lambda _: self.speaker.read(self._tables()), "what each roll could have been")
        return {"dice": dice, **super().words()}

    def _tables(self) -> Iterator[Part]:
        yield "" if self.page.the_fallen else "Nobody fell, so no die was thrown."
        for casualty in self.page.the_fallen:
            yield f"{casualty.pioneer.name} rolled {casualty.face}:"
            yield from fates.table(casualty, landed=False, width=WIDE.width)


class EndingVoice(SceneVoice[Ending]):
    def intro(self) -> Iterator[Part]:
        page = self.page
        assert page.run.ending is not None
        yield line(log.ENDINGS[page.run.ending], ". ", chronicle_phrases.EPITAPHS[page.run.ending])
        yield from page.facts()
        if path := page.controller.chronicle_file:
            yield f"The chronicle is in {path}"

    def outro(self) -> Part:
        return "Say again, review, chronicle or epilogue. Enter leaves."

    def default(self) -> None:
        self.page.controller.leave()

    def words(self) -> Mapping[str, Word]:
        run = self.page.run
        lines = epilogue.details(run)
        last = Word(lambda _: self.speaker.read(lines), "the best shot, the luck and the living")
        return {
            "again": self.pressing("n", "start a new run on the same trail and level"),
            "review": self.pressing("r", "where the last fight turned, and its replay"),
            "epilogue": last,
            **super().words(),
        }
