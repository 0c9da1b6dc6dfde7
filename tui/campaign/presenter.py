"""What a rulebook tells the campaign's pages."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from engine.kernel.events import Event
from tui.presenting.game import GamePresenter
from tui.toolkit.shell import Page
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line

if TYPE_CHECKING:
    from tui.campaign.controller import CampaignController

S = TypeVar("S")


class CampaignPresenter(GamePresenter[S]):
    @abstractmethod
    def scene(self, state: S) -> object:
        """A value that changes whenever another page is needed."""

    @abstractmethod
    def page(self, controller: "CampaignController[S]") -> Page:
        """The page for the decision in hand or, if there is none, for the end of the run."""

    @abstractmethod
    def tableau(self, state: S, width: int, styles: Styles) -> Sequence[Line]:
        """How things stand, for a replay."""

    @abstractmethod
    def chronicle(self, story: Iterable[tuple[S, Event]], end: S) -> Sequence[Line]:
        """The run so far as a tale, from each event and the state before it."""
