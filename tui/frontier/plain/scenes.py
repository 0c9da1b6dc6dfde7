"""What every stop on the trail can be asked, and the stops that are a choice of a few."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Facing
from engine.frontier.campaign.state import OWNER, Job
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Roll
from tui.frontier.campaign import (
    build_sheet,
    condition,
    consequences,
    job_board,
    log,
    reckoning,
    sentences,
    trail,
)
from tui.frontier.campaign.pioneer_card import ware_summary
from tui.frontier.campaign.scene import Scene
from tui.frontier.campaign.spoils import Spoils
from tui.frontier.campaign.trail_map import whereabouts
from tui.plain.listing import Listing, Option
from tui.plain.pages import item_options
from tui.presenting.speech import sentence
from tui.presenting.voice import Speaker, Word
from tui.toolkit import text
from tui.toolkit.text import Line, Part, line

P = TypeVar("P", bound=Scene)


class SceneVoice(Listing, Generic[P]):
    def __init__(self, speaker: Speaker, page: P) -> None:
        super().__init__(speaker)
        self.page = page

    def title(self) -> Part:
        run = self.page.run
        whose = run.purses[self.page.seat].name if run.seats[1:] else ""
        return text.joined([self.page.title, whose])

    def options(self) -> Sequence[Option]:
        return ()

    def cue(self, returning: bool) -> None:
        # A deal is told by its events, so the page's own word on it would be a repeat.
        if not self.page.notice_is_receipt:
            self.speaker.say(self.page.notice)
        self.page.notice, self.page.notice_is_receipt = "", False
        super().cue(returning)

    def pressing(self, key: str, meaning: str) -> Word:
        return Word(lambda _: self.page.press(key), meaning)

    def words(self) -> Mapping[str, Word]:
        controller = self.page.controller
        words = {
            **super().words(),
            "status": Word(lambda _: self.speaker.say_all(self.standing()), "Rep, Coin and perils"),
            "chronicle": Word(
                lambda _: self.speaker.read(controller.chronicle()), "the tale so far"
            ),
            "undo": Word(self._undo, "take back the last choice, as far as the last roll"),
        }
        if build_sheet.is_kept(run := self.page.run):
            words["build"] = Word(
                lambda _: self.speaker.read(build_sheet.of_everyone(run)),
                "Keepsakes and Talents, and what each has done",
            )
        if self.page.seat != OWNER:
            words["part"] = self.pressing("P", "part ways, and let the first Posse go on alone")
        return words

    def _undo(self, _: str) -> None:
        if refusal := self.page.undo():
            raise RefusedError(refusal)
        self.speaker.say("Undone.")

    def standing(self) -> Iterator[Part]:
        run = self.page.run
        purse = run.purses[self.page.seat]
        if run.road:
            yield whereabouts(run)
            yield from condition.report(run)
        elif run.trail.lands:
            yield f"{purse.coin} Coin"
        else:
            yield f"Rep {purse.rep} of {run.trail.goal}, {purse.coin} Coin"
        if job := run.job or next(iter(run.jobs), None):
            yield from job_board.forebodings(run, job)


class BoardVoice(SceneVoice[job_board.JobBoard]):
    def intro(self) -> Iterable[Part]:
        return self.standing()

    def options(self) -> Sequence[Option]:
        page = self.page
        return [
            Option(
                self._bill(job),
                partial(page.press, "enter"),
                partial(job_board.briefing_for, page.run, job),
                point=partial(setattr, page, "place", place),
            )
            for place, job in enumerate(page.run.jobs)
        ]

    def _bill(self, job: Job) -> Line:
        content = self.page.run.content
        twist = content.complication.get(job.complication or "")
        return text.joined(
            [
                content.adventure[job.adventure].name,
                content.setting[job.setting].name,
                job.risk or "the finale",
                "" if job.finale else f"{job.coin} Coin and {job.rep} Rep",
                f"with {twist.name}" if twist else "",
            ]
        )

    def outro(self) -> Part:
        return "" if self.page.run.chapters else "A number takes the job. About 1 gives a briefing."

    def words(self) -> Mapping[str, Word]:
        return {"posse": self.pressing("p", "who rides, and with what"), **super().words()}


class SpoilsVoice(SceneVoice[Spoils]):
    def intro(self) -> Iterable[Part]:
        return ["Pick one Perk." if self.page.spoil.perks else "Pick one piece of salvage."]

    def options(self) -> Sequence[Option]:
        page, content = self.page, self.page.run.content
        labels = [
            f"{perk.name}: {' '.join(content.ability[name].text for name in perk.abilities)}"
            for perk in (content.perk[name] for name in page.spoil.perks)
        ] or [f"{w.entry(content).name}: {ware_summary(page.run, w)}" for w in page.spoil.wares]
        take = partial(page.press, "enter")
        return [
            *(
                Option(label, take, page.in_full, point=partial(setattr, page, "place", place))
                for place, label in enumerate(labels)
            ),
            Option("Take nothing", partial(page.press, "e")),
        ]


class SetbackVoice(SceneVoice[reckoning.Setback]):
    def intro(self) -> Iterable[Part]:
        return [reckoning.verdict_on(self.page.run), "This is a forgiving trail."]

    def options(self) -> Sequence[Option]:
        return item_options(self.page.choices(), self.page.chooser)


class TrailVoice(SceneVoice[trail.TrailEvent]):
    """The tale and its choices or, once one is made, what came of it."""

    @property
    def _facing(self) -> Facing | None:
        decision = self.page.controller.decision
        return decision if isinstance(decision, Facing) else None

    def title(self) -> Part:
        return line(super().title(), ": ", self._facing.event.name) if self._facing else ""

    def intro(self) -> Iterable[Part]:
        if self._facing:
            return [sentences.filled(self._facing.event.text, sentences.cast(self.page.run))]
        story = trail.since_the_choice(self.page.controller)
        told = [
            log.sentence(before, event)
            for before, event in story
            if isinstance(event, ev.Told) or (isinstance(event, Roll) and event.target_number)
        ]
        return [*told, *(trail.changes_of(story) or [line("Nothing changes.")])]

    def options(self) -> Sequence[Option]:
        if (facing := self._facing) is None:
            return ()
        page, options = self.page, []
        for place, choice in enumerate(facing.event.choices):
            parts = [sentences.filled(choice.text, sentences.cast(page.run))]
            parts += consequences.foretold(page.run, choice.effects)
            refusal = facing.refusal(an.Choose(place))
            said = filter(None, self.speaker.wordings(parts[:1] if refusal else parts))
            label = text.name(" ".join(map(sentence, said)).rstrip("."))
            point = partial(page.press, str(place + 1))
            take = partial(page.press, "enter")
            options.append(Option(label, take, partial(list, parts), refusal, point))
        return options

    def outro(self) -> Part:
        return "" if self._facing else "Enter rides on."

    def default(self) -> None:
        if self._facing:
            super().default()
        self.page.answer(an.Onward())
