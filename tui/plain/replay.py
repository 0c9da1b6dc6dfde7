"""A replay, and its review, by typed words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest

from engine.board.cells import Cell
from engine.kernel.decisions import RefusedError
from tui.menus import registry
from tui.plain.listing import Option
from tui.plain.pages import MenuVoice
from tui.presenting.bearings import number_of
from tui.presenting.voice import Speaker, Voice, Word
from tui.replay.battle import BattleViewer
from tui.replay.campaign import CampaignViewer
from tui.replay.review.moments import share
from tui.replay.review.page import ReviewPage
from tui.replay.viewer import Viewer
from tui.toolkit import text
from tui.toolkit.text import Line, Part, line
from tui.toolkit.text_input import length_fault

_LOG_LINES = 8
_BATTLE_STRIDES = ("roll", "activation", "round")
_CAMPAIGN_STRIDES = ("roll", "stop", "job")
_CELL = re.compile(r",? (?:to|at) \d+,\d+\b")


class ReplayVoice(Voice):
    """What replays of battles and of campaigns share. Each move is answered with the new step."""

    def __init__(self, speaker: Speaker, page: Viewer, strides: Sequence[str]) -> None:
        super().__init__(speaker)
        self._viewer = page
        self._plain = registry.screens(page.tape.record.rulebook.id).plain()
        self._strides = dict(zip(strides, ("_roll", "_activation", "_round"), strict=True))
        self._told: object = None
        self._heard: tuple[object, int, Sequence[Line]] = (None, 0, ())
        """The tape, the step and the lines that were told last."""
        self._greeted = False
        page.word_battles_with(partial(self._plain.log, dice=True))

    def cue(self, returning: bool) -> None:
        page, say = self._viewer, self.speaker.say
        if not self._greeted:
            self._greet()
            self._greeted = True
        say(page.found)
        if self._told != self._standing():
            self._told = self._standing()
            self._tell_step()
        elif returning and not page.notice:
            say(f"Replay, step {page.step}.")
        say(page.notice)
        page.notice = page.found = ""

    def _greet(self) -> None:
        tape, say = self._viewer.tape, self.speaker.say
        status = tape.presenter.status(tape.state_at(tape.end))
        if self._viewer.is_live:
            say(f"Watching {status}. {text.counted(tape.steps, 'step')} so far.")
            say("Help lists what you can say, and leave goes back.")
        else:
            say(f"Replay of {status}. {text.counted(tape.steps, 'step')}.")
            say("Enter goes on a step. Help lists the rest, and leave goes back.")

    def _standing(self) -> object:
        return self._viewer.at

    def _tell_step(self) -> None:
        page = self._viewer
        lines = page.tape.log(page.at)[1]
        (tape, step, heard), self._heard = self._heard, (page.tape, page.step, lines)
        if tape is not page.tape and step == page.step and heard:
            # A live game has added to this step since it was told.
            self.speaker.read(new for new, old in zip_longest(lines, heard) if new and new != old)
            return
        first, *rest = lines or [line("Nothing to tell.")]
        self.speaker.read([*self._bookmark(), line(f"Step {page.step}. ", first), *rest])

    def _bookmark(self) -> list[Part]:
        note = self._viewer.bookmarker.notes(self._viewer.tape).get(self._viewer.step)
        return [] if note is None else [text.joined(["Bookmark", text.name(note)], ": ")]

    def hear(self, typed: str) -> bool:
        if typed and number_of(typed) is None:
            return False
        (self._go if typed else partial(self._step, "next"))(typed)
        return True

    def _doing(self, action: str, meaning: str) -> Word:
        return Word(lambda _: self._viewer.actions[action](), meaning)

    def words(self) -> Mapping[str, Word]:
        page, strides = self._viewer, " or ".join(self._strides)
        return {
            "next": Word(partial(self._step, "next"), f"the next step; or next and {strides}"),
            "back": Word(partial(self._step, "previous"), f"the one before; or back and {strides}"),
            "start": self._doing("start", "the first step"),
            "end": self._doing("end", "the last step"),
            "go": Word(self._go, "and a step or a moment, go there; a number alone does too"),
            "status": Word(lambda _: self.speaker.say_all(self._status()), "how things stand"),
            "why": Word(self._why, "the dice, the odds and the rules of this step"),
            "log": Word(self._log, "the last lines up to here; or log 30"),
            "search": Word(self._search, "and some words, list the steps that have them"),
            "find": self._doing("find", "jump to a kind of event, a side's losses or a figure"),
            "again": self._doing("find_next", "the next hit of the last find or search"),
            "earlier": self._doing("find_previous", "the hit before"),
            "hits": self._doing("find_all", "list every hit"),
            "bookmark": Word(self._keep, "and any note, bookmark this step", verbatim=True),
            "bookmarks": self._doing("bookmarks", "list them, to go to, change or delete"),
            "review": Word(lambda _: page.open_review(), "the chance to win, and what moved it"),
            "leave": self._doing("quit", "leave the replay"),
        }

    def _step(self, way: str, stride: str) -> None:
        if stride and stride not in self._strides:
            raise RefusedError(f"Say that alone, or with one of: {', '.join(self._strides)}.")
        self._viewer.catch_up()
        self._viewer.playing = False
        self._viewer.actions[way + self._strides.get(stride, "")]()

    def _go(self, typed: str) -> None:
        if refusal := self._viewer.go_where(typed):
            raise RefusedError(f"{refusal} {self._viewer.where_to()}.")
        self._told, self._heard = None, (None, 0, ())

    def _status(self) -> Iterable[Part]:
        page = self._viewer
        yield f"Step {page.step} of {page.tape.steps}"

    def _why(self, _: str) -> None:
        self.speaker.read(list(map(_without_cells, self._viewer.why())) or ["Nothing was rolled."])

    def _log(self, typed: str) -> None:
        earlier, now = self._viewer.tape.log(self._viewer.at, whole=True)
        self.speaker.read([*earlier, *now][-(number_of(typed) or _LOG_LINES) :])

    def _search(self, typed: str) -> None:
        if not typed:
            raise RefusedError("Search for what? Add a word or two, such as a name.")
        if fault := length_fault(typed):
            raise RefusedError(fault)
        self._viewer.finder.seek_words(typed)

    def _keep(self, note: str) -> None:
        page = self._viewer
        note = note or page.bookmarker.notes(page.tape).get(page.step, "")
        if refusal := page.bookmarker.keep(page.tape, page.step, note):
            raise RefusedError(refusal)
        self.speaker.say(f"Step {page.step} is bookmarked.")


def _without_cells(words: Line) -> Line:
    """Why? gives a cell's numbers, which mean nothing to a listener. The step gives its bearing."""
    return line(*(span._replace(text=_CELL.sub("", span.text)) for span in words))


class BattleReplayVoice(ReplayVoice):
    def __init__(self, speaker: Speaker, page: BattleViewer) -> None:
        super().__init__(speaker, page, _BATTLE_STRIDES)
        self._page = page

    def _standing(self) -> object:
        return self._page.at, self._page.on_show

    def _tell_step(self) -> None:
        if not (moment := self._page.on_show):
            super()._tell_step()
            return
        lines = [*self._bookmark(), line(f"Step {moment.step}. ", moment.title), *moment.details]
        self.speaker.read([*lines, "Say branch to try the better one." if moment.better else ""])

    def words(self) -> Mapping[str, Word]:
        plain, read = self._plain, self.speaker.read

        def ours(_: str) -> None:
            read(plain.posse(self._state, 0, self._lookout()[1]))

        def theirs(_: str) -> None:
            read(plain.hostiles(self._state, *self._lookout()))

        return {
            **super().words(),
            "moment": Word(self._moment, "the review's next moment; or moment back"),
            plain.ours: Word(ours, "the first side's figures, measured from the first of them"),
            plain.theirs: Word(theirs, "the others, the nearest first"),
            "luck": self._doing("luck", "each side's dice against expectation"),
            "branch": self._doing("branch", "play from here, in a new battle with fresh dice"),
        }

    @property
    def _state(self) -> object:
        return self._page.tape.state_at(self._page.at)

    def _lookout(self) -> tuple[str, Cell]:
        """The first of the first side's figures that is on the board, and where it is."""
        presenter, state = self._page.presenter, self._state
        places = {token.id: token.at for token in presenter.picture(state).tokens}
        ours = ((each, places[each]) for each in presenter.roster(state, 0) if each in places)
        return next(ours, ("", Cell(0, 0)))

    def _moment(self, typed: str) -> None:
        self._told = None if self._page.review.moments else self._told
        self._page.actions["previous_moment" if typed == "back" else "next_moment"]()

    def _status(self) -> Iterable[Part]:
        yield from super()._status()
        yield from self._plain.status(self._state, 0)
        review = self._page.review
        while review.is_working:
            self._page.shell.run_piece(review.work)
        if review.chances:
            chance = share(review.chances[self._page.step - 1])
            yield line("Chance to win for ", text.name(review.side), ": ", chance)


class CampaignReplayVoice(ReplayVoice):
    def __init__(self, speaker: Speaker, page: CampaignViewer) -> None:
        super().__init__(speaker, page, _CAMPAIGN_STRIDES)
        self._page = page

    def _tell_step(self) -> None:
        super()._tell_step()
        if self._page.battle_due() is not None:
            self.speaker.say("Enter goes into the battle, and next stop skips it.")

    def _status(self) -> Iterable[Part]:
        yield from super()._status()
        yield self._page.tape.presenter.status(self._page.tape.state_at(self._page.at))


class ReviewVoice(MenuVoice):
    _page: ReviewPage

    def cue(self, returning: bool) -> None:
        review = self._page.review
        review.work()
        if review.is_working:
            self.speaker.say("Reviewing. This may take a few seconds.")
        while review.is_working:
            self._page.shell.run_piece(review.work)
        super().cue(returning)

    def options(self) -> Sequence[Option]:
        """A moment is said in full, since its row is cut to fit a column."""
        *rows, last = super().options()
        labels = (line(f"Step {each.step}, ", each.title) for each in self._page.review.moments)
        return [*(row._replace(label=each) for row, each in zip(rows, labels, strict=True)), last]
