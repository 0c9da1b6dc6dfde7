"""The draft, read aloud."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from tui.frontier.campaign.draft import Draft
from tui.frontier.plain.scenes import SceneVoice
from tui.plain.listing import Option
from tui.presenting.voice import Word
from tui.toolkit import text
from tui.toolkit.text import Part


class DraftVoice(SceneVoice[Draft]):
    def intro(self) -> Iterable[Part]:
        yield self.page.question
        if not self.page.count:
            yield from (row for part in self.page.summary() for row in part)

    def options(self) -> Sequence[Option]:
        page = self.page
        take = partial(page.press, "enter")
        return [
            Option(
                text.joined([each.name, each.kind, *each.facts]),
                take,
                partial(list, each.full),
                point=partial(setattr, page, "place", place),
            )
            for place, each in enumerate(page.offers)
        ] or [Option("Ride", take)]

    def outro(self) -> Part:
        is_first = self.page.drafting.step == "marshal"
        return "A number picks, and about 1 says more. Roll drafts the lot." if is_first else ""

    def words(self) -> Mapping[str, Word]:
        words = dict(super().words())
        if self.page.count:
            words["roll"] = self.pressing("r", "leave the rest of the draft to chance")
        if self.page.drafting.step != "marshal":
            words["posse"] = self.pressing("p", "the Posse so far")
        return words
