"""Three lines on what mattered since the player's last order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from tui.presenting.happenings import Arrival, Attack, Happening, Harm, Recovery, Speech
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Span, line

_LINES = 3
_WIDTH = 78
"""What the smallest screen has room for."""


def outcome(harms: Sequence[Harm]) -> Line:
    """What became of one figure, as in "Doc -1♥, Stunned" or "Doc Nixed"."""
    tone = "strong bad" if harms[0].is_players else "strong good"
    if fall := next((each for each in harms if each.fell_on), None):
        return line(fall.name, " ", Span(fall.condition, tone))
    lost = sum(each.amount for each in harms)
    parts = [Span(f"-{lost}♥", tone, f"hit for {lost}")] if lost else []
    parts += [Span(each, tone) for each in dict.fromkeys(harm.condition for harm in harms)]
    return line(harms[0].name, " ", text.joined(parts, ", "))


class Recap:
    def __init__(self) -> None:
        self._harms: dict[str, list[Harm]] = {}
        self._arrivals: dict[Span, list[str]] = {}
        self._recovered = Counter[Span]()
        self._attack: Attack | None = None
        self._saw_attack = False
        self._speech: Line = ()

    def note(self, happening: Happening) -> None:
        match happening:
            case Attack():
                self._attack, self._saw_attack = happening, True
            case Harm():
                harm = evolve(happening, by=happening.by or self._opponent(happening.figure))
                self._harms.setdefault(harm.figure, []).append(harm)
            case Recovery():
                self._recovered[happening.name] += happening.amount
            case Speech():
                self._speech = happening.line
            case Arrival():
                self._arrivals.setdefault(happening.group, []).append(happening.figure)

    def end_attack(self) -> None:
        """Lay no more harm to the last attack."""
        self._attack = None

    def _opponent(self, figure: str) -> Span | None:
        if (attack := self._attack) is None:
            return None
        pair = {attack.attacker: attack.target_name, attack.target: attack.attacker_name}
        return pair.get(figure)

    def lines(self, goal: Line) -> list[Line]:
        """Who was hurt, on the lines that are spare, then two of the other news.

        The player's fallen and wounded are all named, however many lines that takes.
        """
        groups = [line(name, " ", " ".join(ids)) for name, ids in self._arrivals.items()]
        rest = [*_packed("Arrived: ", groups, 1), *_packed("Goal: ", [goal] if goal else [], 1)]
        healed = (
            line(name, " ", Span(f"+{amount}♥", "strong warning", f"by {amount}"))
            for name, amount in self._recovered.items()
        )
        speech = [text.crop(self._speech, 0, _WIDTH)] if self._speech else []
        rest = [*_packed("Healed: ", healed, 1), *speech, *rest][: _LINES - 1]
        worst_first = sorted(
            self._harms.values(),
            key=lambda harms: (
                not harms[0].is_players,
                not any(each.fell_on for each in harms),
                not any(each.amount for each in harms),
            ),
        )
        if self._saw_attack and not worst_first:
            return [line(Span("Nobody was hurt.", "title")), *rest]
        own = sum(any(h.is_players and (h.fell_on or h.amount) for h in hs) for hs in worst_first)
        room = _LINES - len(rest)
        hurt = _packed("Hurt: ", map(_with_culprits, worst_first), room, own)
        if len(hurt) > room:
            hurt = _packed("Hurt: ", map(outcome, worst_first), room, own)
        return [*hurt, *rest]


def _with_culprits(harms: Sequence[Harm]) -> Line:
    culprits = text.joined(dict.fromkeys(each.by for each in harms if each.by), ", ")
    return line(outcome(harms), line(" by ", culprits) if culprits else ())


def _packed(title: str, items: Iterable[Line], most: int, least: int = 0) -> list[Line]:
    """As many of the items as fit on `most` lines, but no fewer than `least`, and then a count."""
    rows: list[Line] = []
    waiting = list(items)
    may_be_left = len(waiting) - least
    while waiting and (len(rows) < most or len(waiting) > may_be_left):
        row = line(" " * len(title) if rows else Span(title, "title"), waiting.pop(0))
        while waiting:
            longer = line(row, DOT, waiting[0])
            needs_count = len(rows) >= most - 1 and len(waiting) > 1
            if text.width_of(longer) > _WIDTH - (len(" · 99 more") if needs_count else 0):
                break
            row, waiting = longer, waiting[1:]
        rows.append(row)
    if waiting:
        rows[-1] = line(rows[-1], DOT, Span(f"{len(waiting)} more", "dim"))
    return rows
