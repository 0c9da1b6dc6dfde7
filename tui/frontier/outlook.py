"""What a Pioneer would find on a cell: who sees it, the cover there, and the shots from it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from engine.board.cells import Area
from engine.board.sight import cover
from engine.frontier.queries import attacks, blasts, odds, space
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Battle, Figure, FigureId, Grenade, Side
from tui.frontier import words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_COVERS = {
    "none": Span("open to ", "warning"),
    "light": Span("light cover from "),
    "heavy": Span("heavy cover from ", "good"),
}
_MOST_NAMED = 4


class Shot(NamedTuple):
    wound: Fraction
    weapon: str
    risks_friend: bool


class Finding(NamedTuple):
    """Something that a preview says of a cell, and whether it is a danger."""

    line: Line = ()
    is_danger: bool = False


def coming_blasts(battle: Battle) -> Area:
    area = 0
    for grenade in battle.grenades:
        if battle.weapon(grenade.thrower, grenade.weapon).dice:
            area |= blasts.area_under(battle, grenade)
    return area


def friends_under(battle: Battle, strikes: list[Strike]) -> list[Figure]:
    """The Pioneers that these strikes could hit, by aim or by mischance."""
    guards = (guard for strike in strikes for guard in (strike.guard, *strike.bystanders))
    victims = (battle.figures[each] for each in dict.fromkeys(guard.target for guard in guards))
    return [victim for victim in victims if victim.side is Side.PIONEER]


class Outlook:
    """What a figure could shoot, and be shot by, usually in a supposed battle."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self._battle, self._figure = battle, figure
        seen = (hostile for hostile in battle.hostiles if can_see(battle, figure, hostile))
        self._seen = sorted(seen, key=lambda hostile: space.gap(figure, hostile))

    def exposure(self) -> Finding:
        """Those who can see the cell, nearest first, by the cover that it gives from them."""
        by_cover: dict[str, list[FigureId]] = {grade: [] for grade in _COVERS}
        for hostile in self._seen:
            by_cover[cover(self._battle.board, hostile.at, self._figure.at)].append(hostile.id)
        parts = (line(_COVERS[grade], self._few(ids)) for grade, ids in by_cover.items() if ids)
        return Finding(text.joined(parts) or line(Span("unseen", "good")), bool(by_cover["none"]))

    def _few(self, ids: list[FigureId]) -> Line:
        more = Span(f" +{len(ids) - _MOST_NAMED}" if len(ids) > _MOST_NAMED else "", "dim")
        return line(words.ids(self._battle, ids[:_MOST_NAMED]), more)

    def shots(self, actions: int, show_odds: bool) -> Finding:
        """Whom so many Action Points could attack, with exact odds on the easiest.

        Every cursor step asks, and odds are dear, so the easiest is found by rule of thumb.
        """
        battle, figure = self._battle, self._figure
        ready = {name: figure.weapons[name] for name in attacks.ready_weapons(figure)}
        arms = {n: arm for n, arm in ready.items() if arm.actions <= actions and arm.shoots}
        arms = {n: arm for n, arm in arms.items() if arm.pattern != "grenade"}

        def usable(target: Figure) -> Iterator[str]:
            return (n for n in arms if not attacks.target_refusal(battle, figure, arms[n], target))

        def difficulty(target: Figure) -> tuple[bool, int]:
            gap, profile = space.gap(figure, target), target.sheet.profile
            in_range = any(arm.min_range <= gap <= arm.max_range for arm in arms.values())
            sheltered = list(_COVERS).index(cover(battle.board, figure.at, target.at))
            return not in_range, sheltered + profile.armor + profile.shield

        targets = sorted((each for each in self._seen if any(usable(each))), key=difficulty)
        if not targets:
            return Finding(line(Span("no shot from there", "dim")) if self._seen else ())
        easiest, *others = targets
        shots = (self._shot(name, easiest) for name in usable(easiest))
        shot = max(shots, key=lambda each: (not each.risks_friend, each.wound))
        said = text.joined(
            [
                line(f"then {arms[shot.weapon].name} → ", words.ids(battle, [easiest.id])),
                words.chance("wound", shot.wound) if show_odds else (),
                Span("friend at risk" if shot.risks_friend else "", "bad"),
                line("or ", self._few([each.id for each in others])) if others else (),
            ]
        )
        return Finding(said, shot.risks_friend)

    def _shot(self, name: str, target: Figure) -> Shot:
        battle, figure = self._battle, self._figure
        if (weapon := figure.weapons[name]).pattern == "missile":
            strikes = blasts.blast_strikes(battle, Grenade(figure.id, name, target.at))
            lands = attacks.launch_check(battle, figure, weapon, target.at).chance_with(0)
        else:
            strikes, lands = attacks.strikes(battle, figure, name, target), Fraction(1)
        chances = (odds.odds(each).wound for each in strikes if each.guard.target == target.id)
        wound = lands * max(chances, default=0)
        return Shot(wound, name, bool(friends_under(battle, strikes)))
