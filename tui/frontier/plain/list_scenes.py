"""Voices for the scenes that are a list with cards: the Posse, the town and the badge."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from engine.frontier.campaign.state import Pioneer
from tui.frontier.campaign import shop_rows, town
from tui.frontier.campaign.list_scene import ListScene, SubList
from tui.frontier.campaign.outfit import Outfit
from tui.frontier.campaign.posse_page import PossePage
from tui.frontier.campaign.sentences import calling
from tui.frontier.plain.scenes import SceneVoice
from tui.plain.listing import Option
from tui.plain.pages import WIDE, item_options, shortcut_words
from tui.presenting.voice import Speaker, Word
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Part, line

P = TypeVar("P", bound=ListScene)


class ListSceneVoice(SceneVoice[P]):
    def intro(self) -> Iterable[Part]:
        return [self.page.caption()]

    def options(self) -> Sequence[Option]:
        page, items = self.page, self.page.items()
        options = item_options(items, page.chooser, lambda: page.current.details(WIDE.width))
        return [each._replace(label=self.label(n, items[n])) for n, each in enumerate(options)]

    def label(self, place: int, item: Item) -> Line:
        value = text.joined([self.page.value_name, item.value], " ") if item.value else ""
        return text.joined([item.label, value])

    def words(self) -> Mapping[str, Word]:
        words = dict(super().words())
        if isinstance(self.page, SubList):
            words["back"] = words["undo"] = self.pressing("escape", "leave this list")
        return words


class PosseVoice(ListSceneVoice[PossePage]):
    """Before a job, the Posse is listed only on request, since it seldom changes."""

    def __init__(self, speaker: Speaker, page: PossePage) -> None:
        super().__init__(speaker, page)
        self._listed = not isinstance(page, Outfit)

    def start_over(self) -> None:
        self._listed = True
        super().start_over()

    def cue(self, returning: bool) -> None:
        if not self._listed:
            run = self.page.run
            spares = text.counted(len(run.spares(self.page.seat)), "spare item")
            self.speaker.say(self.title(), ": ", self.page.caption(), ", ", spares)
            self.speaker.say("Enter rides out. Say list to see to the Posse first.")
            self._listed = True
            self.take_as_heard()
        else:
            super().cue(returning)

    def label(self, place: int, item: Item) -> Line:
        posse = self.page.run.posse(self.page.seat)
        return self._pioneer(posse[place]) if place < len(posse) else line(item.label)

    def _pioneer(self, pioneer: Pioneer) -> Line:
        seat = "laid up" if pioneer.resting else "rides" if pioneer.rides else "in camp"
        hurt = "injured" if pioneer.injuries or pioneer.grave else ""
        wounds = text.counted(pioneer.wounds, "Wound") if pioneer.wounds else ""
        return text.joined(
            [pioneer.known_as, calling(self.page.run.content, pioneer), seat, hurt, wounds]
        )

    def outro(self) -> Part:
        return "A number saddles, stands down or issues. Items 2 and rename 2 work too."

    def default(self) -> None:
        if not isinstance(self.page, Outfit):
            super().default()
        self.page.press("enter")

    def words(self) -> Mapping[str, Word]:
        words = {**shortcut_words(self, self.page, self.page.shortcuts), **super().words()}
        words["back"] = self.pressing("escape", "leave this list")
        if isinstance(self.page, Outfit):
            back = "return to the map" if self.page.run.road else "put the job back on the board"
            words["back"] = self.pressing("escape", back)
            words["ride"] = self.pressing("enter", "ride out")
            words["posse"] = words["list"]._replace(meaning="")
        return words


class TownVoice(ListSceneVoice[town.Town]):
    """The street comes first, so that nobody hears a shelf that they did not ask for."""

    def __init__(self, speaker: Speaker, page: town.Town) -> None:
        super().__init__(speaker, page)
        self._indoors = False

    def title(self) -> Part:
        purse = self.page.run.purses[self.page.seat]
        where = self.page.section.name if self._indoors else super().title()
        return text.joined([where, f"{purse.coin} Coin"])

    def intro(self) -> Iterable[Part]:
        return ()

    def options(self) -> Sequence[Option]:
        if self._indoors:
            return super().options()
        page = self.page
        notes = {"Doctor": shop_rows.ailments_told(*shop_rows.ailments(page.run, page.seat))}
        return [
            *(
                Option(text.joined([each.name, notes.get(each.name, "")]), partial(self._visit, n))
                for n, each in enumerate(town.SECTIONS)
            ),
            Option("Posse", partial(page.press, "p")),
            Option("Leave town", partial(page.press, "e")),
        ]

    def _visit(self, place: int, _: str = "") -> None:
        self.page.press(str(place + 1))
        self._indoors = True
        self.start_over()

    def _step_out(self, _: str) -> None:
        self._indoors = False
        self.start_over()

    def words(self) -> Mapping[str, Word]:
        return {
            **{
                each.name.casefold(): Word(partial(self._visit, n), each.caption.casefold())
                for n, each in enumerate(town.SECTIONS)
            },
            "posse": self.pressing("p", "who rides, and with what"),
            "leave": self.pressing("e", "leave town"),
            "back": Word(self._step_out, "the street"),
            **super().words(),
        }
