"""What every stop on the trail has: the headline, the footer, and the keys that always work."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import takewhile

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Stop
from engine.frontier.campaign.state import OWNER, Campaign
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Answered, Event
from tui.campaign.controller import CampaignController
from tui.frontier import manuals
from tui.frontier.campaign import build_sheet, sentences
from tui.frontier.campaign.trail_map import whereabouts
from tui.pages.help import CLICK
from tui.toolkit import keys, text
from tui.toolkit.markdown import manual
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Size
from tui.toolkit.text import Line, Span, line

_KEYS = {
    "v": "the chronicle so far",
    "z": "undo, back to the last roll",
    "?": "keys and rules",
    "q": "leave; the game is already saved",
}
_PART_WAYS = "P"
_BUILD = "b"
_LEAST_GAP = 1


def _volunteers(run: Campaign, events: Sequence[Event]) -> list[Line]:
    """A line on the Deputies who have joined unasked since the last answer, if any have."""
    latest = takewhile(lambda event: not isinstance(event, Answered), reversed(events))
    joined = [e.pioneer for e in latest if isinstance(e, ev.Joined) and e.source == "volunteer"]
    names = sentences.listed(
        sentences.introduced(run.content, each, sentences.name(run, each.id))
        for each in reversed(joined)
    )
    if len(joined) == 1:
        return [line(" ", names, " volunteers.", sentences.quirk(run.content, joined[0]))]
    return [line(" ", names, " volunteer.")] if joined else []


class Scene(Page):
    """A subclass gives the `body` between the bars, its `hints`, and what its own keys do."""

    title: str
    questions_put = 1

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        self.controller = controller
        self.shell = controller.shell
        self._introductions = _volunteers(controller.state, controller.events)
        self.notice = ""
        self.notice_is_receipt = False
        """Whether the notice only confirms a deal that the events also tell of."""
        self._body_rows = range(0)

    @abstractmethod
    def body(self, size: Size) -> Sequence[Line]: ...

    @abstractmethod
    def hints(self) -> Sequence[tuple[str, str]]: ...

    @abstractmethod
    def handle(self, key: str) -> bool:
        """Act on a key, and say whether it meant anything here."""

    def point(self, x: int, y: int) -> None:
        """Act on a click, at a place in the `body`."""
        return

    @property
    def run(self) -> Campaign:
        return self.controller.state

    @property
    def stop(self) -> Stop:
        assert isinstance(self.controller.decision, Stop)
        return self.controller.decision

    @property
    def seat(self) -> Seat:
        return self.controller.decision.seat if self.controller.decision else OWNER

    def answer(self, answer: Answer) -> bool:
        """Give an answer, and return whether it was taken. If not, the footer says why."""
        self.notice = self.controller.answer(answer)
        return not self.notice

    def undo(self) -> str:
        """Take back the last answer. Gives any refusal."""
        return self.controller.undo()

    def confirm(
        self, title: str, about: Sequence[Line], deed: str, act: Callable[[], object]
    ) -> None:
        """Ask once about something that cannot be taken back."""
        items = [Item(deed, act), Item("Think again", lambda: None)]
        question = Dialog(self.shell, title, items, [*about, ()])
        question.questions_put = 1
        self.shell.open(question)

    def press(self, key: str) -> None:
        self.notice, self._introductions = "", []
        if self.handle(key):
            return
        if key == "q":
            self.controller.leave()
        elif self.controller.reload and keys.action_of(key, keys.SANDBOX):
            self.controller.reload()
        elif key == "z":
            self.notice = self.undo() or "Undone."
        elif key == "v":
            self.shell.open(
                Reader(self.shell, "Chronicle", self.controller.chronicle(), at_end=True)
            )
        elif key == _BUILD and build_sheet.is_kept(self.run):
            self.shell.open(Reader(self.shell, "The build", build_sheet.of_everyone(self.run)))
        elif key == "?":
            self._open_help()
        elif key == _PART_WAYS and self.seat != OWNER:
            name = self.run.purses[self.seat].name
            about = [line(f"{name} leave the campaign for good, with all that they carry.")]
            self.confirm("Part ways?", about, "Ride off", lambda: self.answer(an.PartWays()))
        elif key in keys.BACK:
            self.notice = "There is no way back from here. q leaves; the game is saved."

    def click(self, x: int, y: int) -> None:
        self.notice = ""
        if y - 1 in self._body_rows:
            self.point(x, y - 1)

    def _open_help(self) -> None:
        rows = [*self.hints(), *_KEYS.items(), CLICK]
        if build_sheet.is_kept(self.run) and _BUILD not in dict(rows):
            rows.append((_BUILD, "the build, and what each piece has done"))
        if self.seat != OWNER:
            rows.append((_PART_WAYS, "part ways, and let the first Posse go on alone"))
        listed = text.key_table(rows)
        lines = [
            line(Span("Keys", "title")),
            *listed,
            (),
            *(manual(manuals.LANDS) if self.run.trail.lands else ()),
            *manual(manuals.CAMPAIGNS, manuals.BATTLES),
        ]
        self.shell.open(Reader(self.shell, "Keys and rules", lines))

    def footer(self) -> Sequence[tuple[str, str]]:
        reload = (
            [(keys.key_for("reload", keys.SANDBOX), "reload")] if self.controller.reload else []
        )
        return [*self.hints(), *reload, ("?", "help")]

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        room = Size(size.width, size.height - 2 - len(self._introductions))
        self._body_rows = range(room.height)
        # The footer may count the rows out of view, which only laying out the body can tell.
        body = text.padded(self.body(room), *room)
        footer = text.key_hints(self.footer(), size.width)
        if self.notice:
            notice = line(" ", Span(self.notice, "warning"))
            footer = text.under("bar", text.fit(notice, size.width))
        introductions = (text.fit(each, size.width) for each in self._introductions)
        return [self._headline(size.width), *body, *introductions, footer]

    def _headline(self, width: int) -> Line:
        run, purse = self.run, self.run.purses[self.seat]
        name = sentences.posse_name(run, self.seat)
        means: list[text.Part] = [
            Span(f"{run.failures} failed of {run.trail.failures}" if run.failures else "", "bad"),
            line("Rep ", Span(str(purse.rep), "strong")),
            line(Span(str(purse.coin), "moxie"), " Coin "),
        ]
        if run.trail.lands:
            frak = line("FRAK ", Span(str(run.frak[self.seat]), "strong")) if run.road else ""
            # The last page says where the run ended, and FRAK is of no more use.
            means[:2] = [] if run.ending else [whereabouts(run), frak]
        title, right = Span(self.title, "title"), line(" ", text.joined(means))
        left = line(" ", text.joined([title, name]))
        if text.width_of(left) + text.width_of(right) + _LEAST_GAP > width:
            left = line(" ", title)
        return text.under("bar", text.spread(left, right, width))
