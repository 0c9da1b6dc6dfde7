"""A Reward: three cards to choose from, under the takings of the fight that earned them."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import reward_tactics, roster
from engine.frontier.campaign.state import FIGHTS, Campaign, Prize, Reward, RewardSource, Ware
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import build_sheet, comparison, land_map, posters, prize_cards, takings
from tui.frontier.campaign.job_board import margined
from tui.frontier.campaign.posters import Wall
from tui.frontier.campaign.reckoning import verdict_on
from tui.frontier.campaign.sentences import name_of
from tui.toolkit import text
from tui.toolkit.list_page import READING_ROOM
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_LEADS: dict[RewardSource, str] = {
    "fight": "The dust settles. There is time to see to one thing.",
    "wanted": "The poster said nothing about pockets. Keep one thing.",
    "boss": "The road is open, and its last owner left effects. Keep one.",
    "cache": "Somebody meant to come back for these. Take one.",
    "training": "Tin cans, by firelight. One Deputy gets the hang of something.",
    "promotion": "The rank comes with no pay, but it does come with a trick. Pick one.",
    "comeback": "Back in the saddle. One Deputy has learned something from the fall.",
}
_TITLES: dict[RewardSource, str] = {
    "cache": "Cache",
    "training": "Training",
    "promotion": "Promotion",
    "comeback": "A hard lesson",
}
_LEAST_CARD = 10
_MOST_NEWS = 4
_TALL = 30


class RewardPage(Wall):
    def __init__(self, controller: CampaignController[Campaign]) -> None:
        run = controller.state
        self.reward: Reward = run.rewards[0]
        super().__init__(controller, reward_tactics.best(run, self.reward))
        self.title = _TITLES.get(self.reward.source, "Reward")
        self.news = list(self._news()) if self.reward.source in FIGHTS else []

    @property
    def count(self) -> int:
        return len(self.reward.prizes)

    @property
    def prize(self) -> Prize:
        return self.reward.prizes[self.place]

    @property
    def lead(self) -> str:
        return _LEADS[self.reward.source]

    @property
    def refusal(self) -> str:
        return f"{self.reward.coin} Coin instead" if self.reward.coin else "take none"

    def _news(self) -> Iterator[Line]:
        story = takings.since_the_fight(self.controller.story())
        offered = next(at for at, (_, e) in enumerate(story) if isinstance(e, ev.RewardOffered))
        yield verdict_on(self.run)
        yield from takings.takings(story[:offered], story[offered][0], tabled=False)

    def hints(self) -> Sequence[tuple[str, str]]:
        bearer = [("w", "bearer")] if self.prize.weapon else []
        return [("←→", "pick"), ("Enter", "take"), *bearer, ("e", self.refusal), ("b", "build")]

    def handle(self, key: str) -> bool:
        if key == "enter":
            self.answer(an.Choose(self.place))
        elif key == "e":
            self.answer(an.Onward())
        elif key == "x":
            self.shell.open(Reader(self.shell, self.title, [*self.in_full(), (), *self.news]))
        elif key == "w" and self.prize.weapon:
            self._ask_who_carries(Ware("weapon", self.prize.weapon))
        else:
            return super().handle(key)
        return True

    def _ask_who_carries(self, ware: Ware) -> None:
        run = self.run
        items = [
            Item(
                name_of(each),
                partial(self.answer, an.Arm(self.place, each.id)),
                value=comparison.gist(run, each, ware),
            )
            for each in roster.able_to_carry(run, self.seat, ware)
        ]
        about = [line("The chance to wound, with their best of that kind and with this."), ()]
        self.shell.open(Dialog(self.shell, "Who carries it?", items, about))

    def in_full(self) -> Iterator[Line]:
        return prize_cards.in_full(self.run, self.seat, self.prize, READING_ROOM.width)

    def body(self, size: Size) -> Sequence[Line]:
        """The cards come first for room, and the particulars have what is left."""
        run, seat, width = self.run, self.seat, size.width
        gap: list[Line] = [()] if size.height >= _TALL else []
        news = margined(self.news, width)
        head = [*gap, *_cut(news, len(news) if gap else _MOST_NEWS, width), *gap]
        head += [text.centred(line(Span(self.lead, "dim")), width), *gap]
        cards = [prize_cards.poster(run, seat, each) for each in self.reward.prizes]
        room = size.height - 1
        wanted = max(posters.height_of(cards, width) + 2 * len(gap), _LEAST_CARD)
        wall = self.pinned(cards, Size(width, min(wanted, room - len(head))), len(head))
        rows = [*head, *wall, *gap]
        below = margined(list(prize_cards.particulars(run, seat, self.prize, width - 2)), width)
        rows += _cut(below, room - len(rows), width)
        spare = Size(width, room - len(rows))
        rows += land_map.in_spare_room(run, spare, self.shell.styles.ascii_only)
        held = text.fit(line(" You hold ", build_sheet.summary(run, seat)), width)
        return [*text.padded(rows, width, room), held]


def _cut(rows: list[Line], height: int, width: int) -> list[Line]:
    if len(rows) <= height:
        return rows
    more = text.spread((), line(Span("x", "key"), Span(" shows the rest ", "dim")), width)
    return [*rows[: height - 1], more] if height > 0 else []
