"""The luck of a frontier battle: each side's dice, and its attacks against their odds."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from attrs import define

from engine.frontier import events as ev
from engine.frontier.queries.stats import D12
from engine.frontier.state import Battle, FigureId, Side, posse_side, seat_of
from engine.kernel.events import Event, Roll
from tui.frontier import words
from tui.presenting import luck as charts
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_HOSTILES = Span("The Hostiles", "hostile")
_EVENS = Fraction(1, 2)


@define
class _Attack:
    """An attack on an enemy, and what has come of it."""

    battle: Battle
    odds: ev.Attacked
    wounded: bool = False
    nixed: bool = False

    def caused(self, harm: ev.Wounded | ev.Nixed) -> bool:
        return (harm.figure, harm.cause) == (self.odds.target, self.odds.weapon)

    def success(self) -> tuple[Fraction, str]:
        """The chance of doing this well."""
        if self.nixed:
            return self.odds.nix, "Nixed"
        return (self.odds.wound, "wounded") if self.wounded else (Fraction(1), "")

    def failure(self) -> tuple[Fraction, str]:
        """The chance of doing better."""
        if not self.wounded:
            return self.odds.wound, "failed to wound"
        return (Fraction(0), "") if self.nixed else (self.odds.nix, "failed to Nix")

    def told(self, chance: Fraction, deed: str) -> Line:
        battle, odds = self.battle, self.odds
        return line(
            words.name(battle, odds.attacker),
            f" {deed} ",
            words.name(battle, odds.target),
            " at ",
            text.chance(chance, "strong"),
            f", with {words.rule(battle, odds.weapon, odds.attacker)}",
            Span(f" (Stage {battle.stage_number}, Round {battle.round})", "dim"),
        )


def luck(story: Iterable[tuple[Battle, Event]]) -> list[Line]:
    """The page for some events, each with the state before it."""
    rolls: list[tuple[Span, Roll]] = []
    attacks: dict[Span, list[_Attack]] = {}
    attack = None
    for battle, event in story:
        match event:
            case Roll() if event.sides == D12 and (side := _thrower(battle, event)):
                rolls.append((side, event))
            case ev.Attacked():
                attack = _Attack(battle, event)
                if (side := _side(battle, event.attacker)) and _at_enemy(battle, event):
                    attacks.setdefault(side, []).append(attack)
            case ev.Wounded() if attack and attack.caused(event):
                attack.wounded = True
            case ev.Nixed() if attack and attack.caused(event):
                attack.nixed = True

    lines = charts.luck(sorted(rolls, key=lambda each: each[0] == _HOSTILES))
    for side in sorted(attacks, key=_HOSTILES.__eq__):
        title = Span(f"{side.text}: {text.counted(len(attacks[side]), 'attack')}", side.role)
        lines += [(), charts.heading(title), *_record(attacks[side])]
    if attacks:
        note = "These odds were set before each roll, so later FRAK and Moxie can beat them."
        lines += [(), line(Span(note, "dim"))]
    return lines


def _side(battle: Battle, name: FigureId) -> Span | None:
    figure = battle.figures.get(name)
    if figure is None or figure.side is Side.PROP:
        return None
    if figure.side is Side.HOSTILE:
        return _HOSTILES
    return words.side_name(battle, posse_side(max(figure.sheet.seat, 0)))


def _thrower(battle: Battle, roll: Roll) -> Span | None:
    # Initiative is rolled by a side, whose name may also be a figure's id.
    if roll.purpose == "initiative":
        return _HOSTILES if seat_of(roll.by) is None else words.side_name(battle, roll.by)
    return _side(battle, roll.by)


def _at_enemy(battle: Battle, attack: ev.Attacked) -> bool:
    return battle.figures[attack.target].side not in (
        Side.PROP,
        battle.figures[attack.attacker].side,
    )


def _record(attacks: Sequence[_Attack]) -> Iterator[Line]:
    wounds = sum((each.odds.wound for each in attacks), Fraction(0))
    nixes = sum((each.odds.nix for each in attacks), Fraction(0))
    yield line("Wounded: ", charts.against(sum(each.wounded for each in attacks), wounds))
    yield line("Nixed: ", charts.against(sum(each.nixed for each in attacks), nixes))
    # What the odds gave no chance came from some ability, and not from the dice.
    if flukes := [each for each in attacks if 0 < each.success()[0] < _EVENS]:
        best = min(flukes, key=_Attack.success)
        yield line(Span("Luckiest: ", "good"), best.told(*best.success()))
    if flops := [each for each in attacks if _EVENS < each.failure()[0] < 1]:
        worst = max(flops, key=_Attack.failure)
        yield line(Span("Unluckiest: ", "bad"), worst.told(*worst.failure()))
