"""Voices for a trail with lands: the map, a boss's entrance and the campfire."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from engine.kernel.decisions import RefusedError
from tui.frontier.campaign import condition, foes, land_map, stop_cards
from tui.frontier.campaign.campfire import Campfire
from tui.frontier.campaign.entrance import BossEntrance
from tui.frontier.campaign.road import MapPage, RoadScene
from tui.frontier.plain.scenes import SceneVoice
from tui.plain.listing import Option
from tui.presenting.speech import mentions
from tui.presenting.voice import Word
from tui.toolkit import text
from tui.toolkit.text import Part, line

P = TypeVar("P", bound=RoadScene)


class RoadVoice(SceneVoice[P]):
    def words(self) -> Mapping[str, Word]:
        return {
            "heal": Word(self._heal, "spend 1 FRAK on the worst hurt, or add a name"),
            "posse": self.pressing("p", "who rides, and with what"),
            **super().words(),
        }

    def _heal(self, typed: str) -> None:
        page = self.page
        named = [each for each in condition.party(page.run) if mentions(typed, each.name)]
        if typed and len(named) != 1:
            raise RefusedError("Say heal, or heal and one Pioneer's name.")
        page.heal(named[0] if typed else page.patient)


class MapVoice(RoadVoice[MapPage]):
    def intro(self) -> Iterator[Part]:
        run, road = self.page.run, self.page.road
        yield from self.standing()
        if not road.path and run.land and (boss := road.rows[-1][0].job):
            yield run.land.text
            yield f"At the end of it waits {foes.name(run, boss)}."

    def options(self) -> Sequence[Option]:
        page, options = self.page, []
        for spot in page.ways:
            stop = page.road.rows[spot.row][spot.place]
            pay = f"{stop.job.coin} Coin" if stop.job else ""
            label = [
                stop_cards.title(page.run, stop),
                pay,
                f"then {stop_cards.leads_to(page.road, spot)}",
            ]
            point = partial(setattr, page, "spot", spot)
            options.append(
                Option(text.joined(label), page.ride, partial(page.about, stop), None, point)
            )
        return options

    def outro(self) -> Part:
        first = not self.page.run.chapters
        return "A number rides there. About 1 tells more, and map the whole road." if first else ""

    def words(self) -> Mapping[str, Word]:
        return {
            "map": Word(lambda _: self.speaker.read(self._map()), "the road ahead"),
            **super().words(),
        }

    def _map(self) -> list[Part]:
        run, road = self.page.run, self.page.road
        here = land_map.position(road)
        return [
            text.joined(
                [
                    f"Stop {spot.row + 1}",
                    stop_cards.title(run, road.rows[spot.row][spot.place]),
                    f"then {leads}" if (leads := stop_cards.leads_to(road, spot)) else "",
                ]
            )
            for spot in sorted(land_map.beyond(road, here) - {here})
        ]


class EntranceVoice(RoadVoice[BossEntrance]):
    def title(self) -> Part:
        return line(super().title(), ": ", foes.name(self.page.run, self.page.job))

    def intro(self) -> Iterable[Part]:
        page = self.page
        terms = stop_cards.terms(page.run, page.picked)
        return [*page.announcement(), *terms, page.stakes(), *self.standing()]

    def options(self) -> Sequence[Option]:
        return [Option("Face it", self.page.ride, partial(self.page.about, self.page.picked))]

    def default(self) -> None:
        self.page.ride()


class CampfireVoice(SceneVoice[Campfire]):
    def intro(self) -> Iterable[Part]:
        return self.standing()

    def options(self) -> Sequence[Option]:
        page = self.page
        return [
            Option(
                text.joined([choice.title, *choice.foot]),
                partial(page.press, "enter"),
                partial(list, choice.lines),
                point=partial(setattr, page, "place", place),
            )
            for place, choice in enumerate(page.choices())
        ]

    def words(self) -> Mapping[str, Word]:
        return {"posse": self.pressing("p", "who rides, and with what"), **super().words()}
