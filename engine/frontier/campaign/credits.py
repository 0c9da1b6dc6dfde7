"""What each Keepsake and Talent did in a battle, tallied from its events."""

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from engine.frontier import events as ev
from engine.frontier.definitions.ids import KeepsakeId, TalentId
from engine.frontier.queries.pieces import giver
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.decisions import Seat
from engine.kernel.events import Event, Roll


@frozen
class Credit:
    """The work of a Posse's Keepsake, or of one Deputy's Talent."""

    seat: Seat
    deputy: int = 0
    keepsake: KeepsakeId | None = None
    talent: TalentId | None = None
    fired: int = 0
    rolls: int = 0
    """How many rolls it bore on."""
    wounds: int = 0
    nixes: int = 0
    moxie: int = 0

    def blank(self) -> "Credit":
        """The same piece, with nothing done."""
        return Credit(self.seat, self.deputy, self.keepsake, self.talent)

    def plus(self, other: "Credit") -> "Credit":
        return evolve(
            self,
            fired=self.fired + other.fired,
            rolls=self.rolls + other.rolls,
            wounds=self.wounds + other.wounds,
            nixes=self.nixes + other.nixes,
            moxie=self.moxie + other.moxie,
        )


class CreditTally:
    """Is told each event of a battle. `riders` gives the Pioneer that each figure stands for."""

    def __init__(self, riders: Mapping[FigureId, int]) -> None:
        self._riders = riders
        self._totals: dict[Credit, Credit] = {}
        self._counted: set[str] = set()
        """The rules of the attack under way, which its own dice name again."""

    @property
    def credits(self) -> tuple[Credit, ...]:
        return tuple(self._totals.values())

    def tell(self, battle: Battle, event: Event) -> None:
        for ability, suspects, work in self._work(battle, event):
            if piece := self._piece(battle, ability, suspects):
                self._totals[piece] = self._totals.get(piece, piece).plus(work)

    def _work(
        self, battle: Battle, event: Event
    ) -> Iterator[tuple[str, tuple[FigureId, ...], Credit]]:
        """Each ability that an event names, the figures whose it may be, and what it did."""
        match event:
            case ev.AbilityUsed():
                yield event.ability, (event.figure,), Credit(0, fired=1)
            case ev.Attacked():
                self._counted = set(event.rules)
                rules = dict.fromkeys((*event.rules, *(each.rule for each in event.extra_dice)))
                for rule in rules:
                    yield rule, (event.attacker, event.target), Credit(0, rolls=1)
            case Roll():
                counted, self._counted = self._counted, set()
                for rule in dict.fromkeys(each.rule for each in event.modifiers):
                    if rule not in counted:
                        yield rule, (event.by,), Credit(0, rolls=1)
            case ev.Wounded() if battle.figures[event.figure].side is Side.HOSTILE:
                yield event.cause, (event.by,), Credit(0, wounds=event.amount)
            case ev.Nixed() if battle.figures[event.figure].side is Side.HOSTILE:
                yield event.cause, (event.by,), Credit(0, nixes=1)
            case ev.MoxieChanged() if event.by > 0:
                yield event.reason, (event.figure,), Credit(0, moxie=event.by)

    def _piece(self, battle: Battle, ability: str, suspects: tuple[FigureId, ...]) -> Credit | None:
        """An aura or a gift comes from someone who is not among the suspects."""
        if ability not in battle.content.ability:
            return None
        for name in (each for each in (*suspects, *self._riders) if each in self._riders):
            figure = battle.figures[name]
            if found := giver(battle, ability, figure):
                seat = figure.sheet.seat or 0
                if found.kind == "keepsake":
                    return Credit(seat, keepsake=found.id)
                return Credit(seat, self._riders[name], talent=found.id)
        return None
