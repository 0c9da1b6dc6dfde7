"""What a rulebook gives so that its campaign can be told and replayed."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine.kernel.events import Event
from tui.presenting.game import GamePresenter
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line

S = TypeVar("S")


class CampaignPresenter(GamePresenter[S]):
    @abstractmethod
    def tableau(self, state: S, width: int, styles: Styles) -> Sequence[Line]:
        """How things stand, for a replay."""

    @abstractmethod
    def chronicle(self, story: Iterable[tuple[S, Event]], end: S) -> Sequence[Line]:
        """The run so far as a tale, from each event and the state before it."""
