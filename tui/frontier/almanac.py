"""The frontier's almanac."""

from collections.abc import Iterable, Iterator

from engine.board.board import Board
from engine.board.mapgen import generate
from engine.frontier.campaign.build import themes_of
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.drafting import MarshalEntry
from engine.frontier.definitions.pieces import Keepsake
from engine.frontier.definitions.sheets import Deputy
from engine.frontier.definitions.world import Setting
from engine.kernel.dice import Stream
from tui.frontier import cards, examining
from tui.frontier.campaign.build_words import THEMES
from tui.pages import almanac
from tui.pages.almanac import Chapter
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

_SHELF_ORDER = (
    *("standard", "specialized", "legend"),
    *("borderlands", "wildlands", "grimlands", "forgottenlands", "lone"),
    "not for sale",
    *THEMES.values(),
)


def deputy_card(content: Content, deputy: Deputy) -> Iterator[Line]:
    """A discipline's card, with the Talents that it can learn."""
    yield from cards.deputy(content, deputy)
    own = [each for each in content.talent.values() if content.deputy[each.discipline] is deputy]
    if own:
        yield from ((), line(Span("Talents", "dim")))
        yield from (cards.fact(each.name, each.text or cards.gain(each.gain)) for each in own)


def keepsake_card(content: Content, keepsake: Keepsake) -> Iterator[Line]:
    """A Keepsake's card, with the rule of anything that it brings under another name."""
    price = f"{keepsake.cost} Coin" if keepsake.cost else ""
    yield from cards.heading(keepsake, *_themes(keepsake), price)
    if gain := cards.gain(keepsake.gain):
        yield cards.fact("Profile", gain)
    given = {name: content.ability[name] for name in keepsake.abilities}
    yield from cards.abilities(content, (n for n in given if given[n].name != keepsake.name))
    if any(each.shared and each.limit for each in given.values()):
        yield cards.fact("Limit", "The whole Posse shares it.")


def _themes(keepsake: Keepsake) -> list[str]:
    return [THEMES[theme] for theme in themes_of(keepsake)]


def marshal_card(content: Content, marshal: MarshalEntry) -> Iterator[Line]:
    yield from cards.heading(marshal, marshal.epithet)
    yield from cards.abilities(content, (marshal.rule[0], *marshal.tools))


_CHAPTERS = (
    Chapter("Deputies", "deputy", deputy_card, lambda deputy: str(deputy.grade)),
    Chapter("Hostiles", "hostile", cards.hostile, lambda h: "lone" if h.lone else h.category),
    Chapter("Adventures", "adventure", cards.adventure),
    Chapter("Settings", "setting", None),
    Chapter("Weapons", "weapon", cards.weapon, lambda arm: "" if arm.cost else "not for sale"),
    Chapter("Gear", "gear", cards.gear),
    Chapter("Perks", "perk", cards.perk),
    Chapter("Keepsakes", "keepsake", keepsake_card, lambda each: next(iter(_themes(each)), "")),
    Chapter("Statuses", "status", cards.status),
    Chapter("Familiars", "familiar", cards.familiar),
    Chapter("Camp", "improvement", cards.improvement),
    Chapter("Injuries", "injury", cards.injury),
    Chapter("Backstories", "backstory", cards.backstory),
    Chapter("Marshals", "marshal", marshal_card),
    Chapter("Quirks", "quirk", lambda _, quirk: cards.heading(quirk)),
)


def setting_card(content: Content, setting: Setting, styles: Styles, room: Size) -> Iterator[Line]:
    """A Setting's card, with a strip of a sample map."""
    yield from cards.heading(setting)
    board = Board(generate(setting.map, Stream(b"almanac", "map")), content.terrain)
    yield from almanac.map_sample(board, setting.background, styles, room)
    yield ()
    yield from cards.abilities(content, setting.abilities)
    yield from examining.terrain_legend(board, styles)
    yield from cards.complications(content, setting.complications)


class Almanac(almanac.Almanac):
    chapters = _CHAPTERS
    shelves = _SHELF_ORDER

    def page_of(self, entry: Setting, room: Size) -> Iterable[Line]:
        return setting_card(self.content, entry, self.shell.styles, room)
