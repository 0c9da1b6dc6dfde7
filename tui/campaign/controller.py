"""A campaign as one player has it. It keeps the right page open for whatever comes next."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from content.files import BadFileError
from engine.kernel.decisions import Answer, Decision, RefusedError, Seat
from engine.kernel.events import Answered, Event, Source
from engine.kernel.game import RunawayError
from saves.games import pack_changes
from saves.games.campaigns import CampaignSession
from saves.games.session import Session
from saves.mods import installed
from saves.player import hall
from tui.pages import save_trouble
from tui.presenting.campaign import CampaignPresenter
from tui.toolkit import text
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line

S = TypeVar("S")

_CHRONICLE_WIDTH = 78


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def _last_heard(events: Sequence[Event]) -> int:
    """Where the last answer that a person or a battle gave is."""
    answers = ((at, each) for at, each in enumerate(events) if isinstance(each, Answered))
    return max((at for at, e in answers if e.source in (Source.PERSON, Source.BATTLE)), default=0)


class CampaignPages(CampaignPresenter[S]):
    """A campaign's presenter that also makes the pages on which it is played."""

    @abstractmethod
    def scene(self, state: S) -> object:
        """A value that changes whenever another page is needed."""

    @abstractmethod
    def page(self, controller: "CampaignController[S]") -> Page:
        """The page for the decision in hand or, if there is none, for the end of the run."""

    def build(self, state: S) -> Sequence[Line]:
        """What the run has gathered, to be read in a battle, if it has such a page."""
        return ()


class CampaignController(Page, Generic[S]):
    """It lies under the campaign's pages, holds the save's lock, and goes when they are left."""

    def __init__(
        self,
        shell: Shell,
        run: CampaignSession,
        presenter: CampaignPages[S],
        show_battle: Callable[[Session, Sequence[Line]], None],
        open_save: Callable[[Path], None],
        reload: Callable[[], None] | None = None,
    ) -> None:
        """Only a sandbox has `reload`, and it stays out of the hall of fame."""
        self.reload = reload
        self.shell = shell
        self.run = run
        self.session = run.session
        self.presenter = presenter
        self._show_battle = show_battle
        self.open_save = open_save
        self.chronicle_file: Path | None = None
        """Where the chronicle was written, once the run is over, if the player can reach that."""
        self._scene: object = None
        self._battle: Session | None = None
        self._turning = False
        self._packs_seen = self._hall_seen = False
        self._steps_shown = 0
        self._told = _last_heard(self.events)

    @property
    def state(self) -> S:
        state: S = self.run.game.state
        return state

    @property
    def decision(self) -> Decision | None:
        return self.run.game.decision

    @property
    def events(self) -> Sequence[Event]:
        return self.run.game.history.events

    def story(self) -> Iterator[tuple[S, Event]]:
        """Each event so far, with the state before it."""
        return self.run.session.record.story(self.events)

    def news(self) -> list[tuple[S, Event]]:
        """The part of the story that has not been asked for yet."""
        told, self._told = self._told, len(self.events)
        return list(islice(self.story(), told, None)) if told < self._told else []

    def chronicle(self) -> Sequence[Line]:
        return self.presenter.chronicle(self.story(), self.state)

    @property
    def seat(self) -> Seat:
        """The seat of the player at this keyboard. A spectator's is none of the game's."""
        return self.shell.seating.seat(self.run.session, self.decision.seat if self.decision else 0)

    @property
    def is_waiting(self) -> bool:
        """Whether the decision in hand is for a player at another keyboard."""
        return self.decision is not None and self.seat != self.decision.seat

    def answer(self, answer: Answer) -> str:
        """Give an answer, save it, and turn the page if it calls for that. Gives any refusal."""
        return self._saving(lambda: self.run.session.answer(self.seat, answer))

    def undo(self, whose: Seat | None = None) -> str:
        """Take back the last answer, as far back as the last roll. Gives any refusal.

        Players who share a keyboard can take back one of `whose`, though the turn has passed.
        """
        seat = self.seat if whose is None else self.shell.seating.seat(self.run.session, whose)
        return self._saving(lambda: self.run.session.undo(seat))

    def may_concede(self) -> list[Seat]:
        own = self.shell.seating.own_seats(self.run.session)
        return [seat for seat in own if not self.run.game.concession_refusal(seat)]

    def concede(self, seat: Seat) -> str:
        """Give up the whole campaign. Gives any refusal."""
        return self._saving(lambda: self.run.session.concede(seat))

    def can_undo(self) -> bool:
        return bool(self.decision and not self.run.game.undo_refusal(self.seat))

    def leave(self) -> None:
        self.shell.close(self)

    def _saving(self, act: Callable[[], object]) -> str:
        try:
            act()
            self._settle()
        except RefusedError as refusal:
            return str(refusal)
        except (BadFileError, RunawayError) as error:
            self._open_trouble(str(error))
        return ""

    def _settle(self) -> None:
        self._battle = self.run.open_battle(self.shell.standing, self.shell.seating.session)
        self._steps_shown = len(self.run.session.added)
        if self._battle:
            self._clear()
            self._show_battle(self._battle, self.presenter.build(self.state))
        elif self.presenter.scene(self.state) != self._scene:
            damage = self._commemorate() if self.decision is None else self._repair_hall()
            news = self._news_of_packs()
            self._steps_shown = len(self.run.session.added)
            self._clear()
            self._scene = self.presenter.scene(self.state)
            self.shell.open(self.presenter.page(self))
            if news:
                show_message(self.shell, "The packs", "\n".join(news))
            if damage:
                show_message(self.shell, "The hall of fame", damage)

    def _repair_hall(self) -> str | None:
        """It holds the unlocks, so damage is told of as a campaign opens."""
        seen, self._hall_seen = self._hall_seen, True
        return None if seen else hall.repair(self.shell.home, self.run.session.record.rulebook.id)

    def _news_of_packs(self) -> list[str]:
        """They are looked at once, as soon as the campaign can take a change."""
        if self._packs_seen or self.run.rules.digests(self.state) is None:
            return []
        self._packs_seen = True
        return pack_changes.catch_up(
            self.run, (*installed.installed(self.shell.home).values(), *self.shell.mods)
        )

    def _clear(self) -> None:
        self._scene, self._turning = None, True
        for page in self.shell.pages[self.shell.pages.index(self) + 1 :][:1]:
            self.shell.close(page)
        self._turning = False

    def _commemorate(self) -> str | None:
        """Both can be done twice over, so a crash in between is put right by the next look."""
        rows = (row for each in self.chronicle() for row in text.hanging(each, _CHRONICLE_WIDTH))
        file = self.run.keep_chronicle("".join(f"{text.plain(r).rstrip()}\n" for r in rows))
        self.chronicle_file = None if self.shell.home.served else file
        if self.reload:
            return None
        session, fame = self.run.session, self.run.fame()
        entry = hall.HallEntry(seal=session.seal, date=today(), fame=fame)
        return hall.enter(self.shell.home, session.record.rulebook.id, entry)

    def _open_trouble(self, trouble: str) -> None:
        """Nothing that is unsaved is shown, so the page in hand is put away."""
        self._clear()
        self.shell.open(_Trouble(self, trouble))

    def retry(self) -> None:
        self._saving(self.run.session.save)

    def opened(self) -> None:
        self.retry()

    def nudged(self) -> None:
        """Another player's choice may have changed any list, so the page is made afresh."""
        session = self.run.session
        if self._battle is None and (self._steps_shown < len(session.added) or session.unsaved):
            self.turn_page()

    def turn_page(self) -> None:
        """Make the page afresh, though the scene is the same."""
        self._scene = None
        self.retry()

    def uncovered(self) -> None:
        if self._turning:
            return
        if self._battle and self._battle.game.decision is None and not self._battle.unsaved:
            self.retry()
        else:
            self.leave()

    def closed(self) -> None:
        self.run.note_progress()
        self.run.session.close()

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        return text.padded([], *size)

    def press(self, key: str) -> None:
        self.retry()


class _Trouble(Dialog):
    def __init__(self, controller: CampaignController[Any], trouble: str) -> None:
        lines = save_trouble.explanation(controller.run.session, trouble)
        way_on = save_trouble.way_on(
            controller.shell, controller.run.session, controller.retry, controller.open_save
        )
        items = [way_on, Item("Leave", controller.leave)]
        super().__init__(controller.shell, "The campaign cannot go on", items, lines)

    def press(self, key: str) -> None:
        self.chooser.press(key)
