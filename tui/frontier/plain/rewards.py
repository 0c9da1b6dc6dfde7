"""A Reward, spoken."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from engine.frontier.campaign.state import Prize
from engine.kernel.decisions import RefusedError
from tui.frontier.campaign import prize_cards
from tui.frontier.campaign.reward import RewardPage
from tui.frontier.plain.scenes import SceneVoice
from tui.plain.listing import Option
from tui.presenting.speech import sentence
from tui.presenting.voice import Word
from tui.toolkit import text
from tui.toolkit.text import Part


class RewardVoice(SceneVoice[RewardPage]):
    def intro(self) -> Iterable[Part]:
        return [*self.page.news, self.page.lead]

    def options(self) -> Sequence[Option]:
        page, take = self.page, partial(self.page.press, "enter")
        prizes = (
            Option(self._label(prize), take, page.in_full, point=partial(setattr, page, "place", n))
            for n, prize in enumerate(page.reward.prizes)
        )
        coin = page.reward.coin
        return [*prizes, Option(f"{coin} Coin" if coin else "None", partial(page.press, "e"))]

    def _label(self, prize: Prize) -> Part:
        card = prize_cards.poster(self.page.run, self.page.seat, prize)
        said = filter(None, self.speaker.wordings([*card.lines, *card.foot]))
        return text.name(f"{card.title}: {' '.join(map(sentence, said))}".rstrip("."))

    def words(self) -> Mapping[str, Word]:
        return {"bearer": Word(self._bearer, "take the weapon for someone else"), **super().words()}

    def _bearer(self, _: str) -> None:
        places = [place for place, prize in enumerate(self.page.reward.prizes) if prize.weapon]
        if not places:
            raise RefusedError("No weapon is on offer.")
        self.page.place = places[0]
        self.page.press("w")
