"""The decisions that are made on the board."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from engine.board.cells import Area, Cell, cells
from engine.kernel.decisions import Answer, LazyOptions
from engine.kernel.derived import lazy
from engine.salvage import answers as say
from engine.salvage.definitions import effects as fx
from engine.salvage.offers import Choices, because, power_offers
from engine.salvage.queries import abilities, sites, turns
from engine.salvage.state import Battle, Figure
from engine.skirmish.decisions import CellOffer, Decline, Done, Offer, Orders, TargetOffer
from engine.skirmish.state import FigureId

_WANTED_NEAR = {"place_loot": 1, "spawn": -1}
"""Whether a player wants what it places near its own crew, or near the rivals."""
_SHORTLIST = 12


def thinned(places: Sequence[Cell]) -> Sequence[Cell]:
    """Few enough to draw from, since no die in a save has more than 999 sides."""
    return places[:: len(places) // 1000 + 1]


class _Places(CellOffer):
    """The best come first."""

    def __init__(self, pointing: "Pointing") -> None:
        point = say.Point(pointing.figure)
        super().__init__(point, lambda: pointing.area, because("It cannot go there."))
        self._pointing = pointing

    def options(self) -> Sequence[Answer]:
        return LazyOptions(self.at, self._pointing.places)


@frozen(slots=False, kw_only=True)
class Pointing(Orders):
    """A rule wants a cell of `area`, or one of `targets`. `about` is a figure, or an entry's id."""

    battle: Battle
    subject: str
    figure: FigureId
    about: str = ""
    prompt: str = ""
    """The scenario's own words for what is wanted."""
    area: Area = 0
    targets: tuple[FigureId, ...] = ()
    optional: bool = False
    by_lot: bool = False
    """Whether saying Done draws one from the `shortlist`."""

    @lazy
    def places(self) -> Sequence[Cell]:
        found = list(cells(self.area))
        if sign := _WANTED_NEAR.get(self.subject):
            lead = sites.lead(self.battle, self.seat)
            found.sort(key=lambda cell: -sign * lead(cell))
        return found

    def shortlist(self) -> Sequence[Answer]:
        """What a player who leaves it to chance would not be sorry for."""
        if self.targets:
            others = [n for n in self.targets if self.battle.figures[n].seat != self.seat]
            return [say.Pick(self.figure, name) for name in others or self.targets]
        places = self.places
        if self.subject in _WANTED_NEAR:
            places = places[: min(_SHORTLIST, len(places) // 4 + 1)]
        return [say.Point(self.figure, cell) for cell in thinned(places)]

    def figures(self) -> Sequence[FigureId]:
        return [self.figure]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        if self.targets:
            yield TargetOffer(say.Pick(figure), self.battle, self._why_not)
        else:
            yield _Places(self)

    def offers_to_all(self) -> Iterable[Offer]:
        if self.optional:
            return [Offer(Decline())]
        return [Offer(Done())] if self.by_lot else []

    def _why_not(self, target: Figure) -> str | None:
        return None if target.id in self.targets else "That one cannot be picked."


@frozen(slots=False, kw_only=True)
class Preparing(Orders):
    """Officers try their powers before the first turn."""

    battle: Battle

    def figures(self) -> Sequence[FigureId]:
        officers = (each.id for each in self.battle.friends(self.seat) if each.powers)
        return [name for name in officers if any(each.options() for each in self.offers(name))]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        battle, user = self.battle, self.battle.figures[figure]
        for name in user.powers:
            power = battle.content.power[name]
            if name in user.tried or name in battle.setup.forces[self.seat].settled:
                continue
            kinds = map(type, abilities.nested(power.effects))
            homely = power.aim in ("self", "figure") and not {fx.Strike, fx.Lob} & {*kinds}
            if "before" in power.when or (
                "trance" in user.grants and "game" in power.when and homely
            ):
                yield from power_offers(battle, user, name, None)

    def offers_to_all(self) -> Iterable[Offer]:
        yield Offer(Done())

    def why_idle(self, figure: FigureId) -> str:
        return "It has no power to try before the game."


@frozen(slots=False, kw_only=True)
class Commanding(Orders):
    """A crew's part of a phase. The first order to a figure activates it."""

    battle: Battle

    @lazy
    def _figures(self) -> Sequence[FigureId]:
        battle, active = self.battle, turns.active(self.battle, self.seat)
        waiting = turns.may_begin(battle, self.seat) if battle.group or not active else []
        # While a group moves, those who have yet to join it come first.
        ready = (*waiting, *active) if battle.group == "moving" else (*active, *waiting)
        return [each.id for each in ready]

    def figures(self) -> Sequence[FigureId]:
        return self._figures

    def why_idle(self, figure: FigureId) -> str:
        who = self.battle.figures[figure]
        if who.seat != self.seat or who.fate:
            return "It is out of the game." if who.fate else "That is not your figure."
        if who.turn.over:
            return "It has had its activation in this turn."
        if not self.battle.group and (active := turns.active(self.battle, self.seat)):
            return f"{active[0].name} must finish first."
        if who.is_officer:
            return "An officer waits for its own phase."
        return "Up to three soldiers who start within 3 and in sight can act with an officer."

    def offers_to_all(self) -> Iterable[Offer]:
        battle = self.battle
        if battle.phase in turns.OFFICERS_PHASES:
            alone = None if battle.followers else "No soldier is near enough to join in."
            late = (
                "It must be declared before anyone acts."
                if battle.activated or battle.group
                else None
            )
            yield Offer(say.Group(), late or alone)
        yield Offer(Done())

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        return self.choices(figure).offers()

    @lazy
    def _choices(self) -> dict[FigureId, Choices]:
        return {}

    def choices(self, figure: FigureId) -> Choices:
        if figure not in self._choices:
            self._choices[figure] = Choices(self.battle, self.battle.figures[figure])
        return self._choices[figure]
