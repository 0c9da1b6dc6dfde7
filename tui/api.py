"""Posse's public Python API, for writing bots. `docs/bots.md` is its manual.

The names in `__all__`, and their members without an underscore, keep working in every release.
Every other name in Posse is private. So nothing here hands out one of the engine's objects.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from content.convert import ConversionError, dotted
from content.files import BadFileError
from engine import rulebooks
from engine.board.cells import Cell
from engine.kernel import decisions
from engine.kernel.decisions import Question, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event, seen_by
from engine.kernel.game import Game, RunawayError
from engine.kernel.game_rules import Bot as Player
from engine.kernel.game_rules import View
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from engine.kernel.spelling import unknown
from saves.games import records
from saves.games.records import Record
from saves.home import unused
from tui.commands.simulation import library

__all__ = ["RULES", "Answer", "Bot", "Goal", "Piece", "PosseError", "Result", "Turn", "play"]

RULES: tuple[str, ...] = rulebooks.IDS

Answer = dict[str, Any]
"""A `verb` and its keys, just as a save has them."""
Bot = Callable[["Turn"], Answer]

_MOST_DECISIONS = 100_000
_LARGEST_SEED = 2**63 - 1


class PosseError(Exception):
    """A bad option, pack or answer. The message names the cause."""


@frozen(kw_only=True)
class Piece:
    """A figure or a thing on the board."""

    id: str
    name: str
    side: str
    at: tuple[int, int]
    health: int


@frozen(kw_only=True)
class Goal:
    """Something that must be done to win."""

    kind: str
    text: str
    pieces: tuple[str, ...]
    cells: tuple[tuple[int, int], ...]
    progress: tuple[int, int] | None
    by_round: int | None


class Turn:
    """One decision, with all that its seat may know."""

    def __init__(self, record: Record, view: View[Any], news: Sequence[Event]) -> None:
        assert view.decision is not None
        self._record, self._view, self._news = record, view, news
        self._rulebook, self._state, self._decision = record.rulebook, view.state, view.decision

    @property
    def seat(self) -> int:
        return self._view.seat

    @property
    def round(self) -> int:
        return int(self._state.round)

    @property
    def size(self) -> tuple[int, int]:
        return self._state.board.width, self._state.board.height

    @property
    def question(self) -> str | None:
        """What is being asked, if this is a question and not the seat's own go."""
        return self._decision.topic if isinstance(self._decision, Question) else None

    def decline(self) -> Answer | None:
        """The answer to a question that spends nothing."""
        asked = self._decision
        return _plain(self._record, asked.declined) if isinstance(asked, Question) else None

    def goals(self) -> list[Goal]:
        return [
            Goal(
                kind=each.kind,
                text=each.text,
                pieces=tuple(each.pieces),
                cells=tuple(map(_pair, each.cells)),
                progress=each.progress and _pair(each.progress),
                by_round=each.by_round,
            )
            for each in self._rulebook.objectives(self._state, self.seat)
        ]

    def events(self) -> list[dict[str, Any]]:
        """What this seat has seen happen since its last turn."""
        return [_plain(self._record, each) for each in self._news]

    def pieces(self, side: str | None = None) -> list[Piece]:
        if side not in (None, *(sides := ("own", "ally", "enemy", "thing"))):
            raise PosseError(unknown("side", str(side), sides))
        return [
            Piece(id=each.id, name=each.name, side=each.side, at=_pair(each.at), health=each.health)
            for each in self._rulebook.sightings(self._state, self.seat)
            if side in (None, each.side)
        ]

    def terrain(self, cell: Sequence[int]) -> str:
        return str(self._state.board.terrain_id(self._cell(cell)))

    def elevation(self, cell: Sequence[int]) -> int:
        return int(self._state.board.elevation(self._cell(cell)))

    def distance(self, a: Sequence[int], b: Sequence[int]) -> int:
        return self._rulebook.distance(self._cell(a), self._cell(b))

    def answers(self, *verbs: str, figure: str | None = None) -> list[Answer]:
        """The legal answers. Naming verbs or a figure spares working out the rest."""
        known = self._rulebook.answer_family.variants
        for verb in verbs:
            if not isinstance(verb, str) or verb not in known:
                raise PosseError(unknown("verb", str(verb), known))
        if not isinstance(figure, str | None):
            raise PosseError(f"A figure is named by its id, not by {figure!r}.")
        return [
            _plain(self._record, answer)
            for verb in self._decision.verbs()
            if verb.kind.tag in (verbs or known) and figure in (None, verb.figure)
            for answer in self._decision.options(verb)
        ]

    def refusal(self, answer: Answer) -> str | None:
        """Why an answer is illegal, or None if it is legal."""
        try:
            self._legal(answer)
        except PosseError as error:
            return str(error)
        return None

    def chances(self, answer: Answer) -> dict[str, Fraction]:
        return dict(self._rulebook.chances(self._state, self._legal(answer)))

    def danger(self, answer: Answer | None = None) -> dict[str, dict[str, float]]:
        """Each own figure's chances this Round, if the seat gives `answer` and then passes."""
        answers = [] if answer is None else [self._legal(answer)]
        found = self._rulebook.danger(self._view, answers)
        return {figure: dict(chances) for figure, chances in found.items()}

    def advice(self, bot: str = "tactician") -> Answer:
        """What a built-in bot would answer. Asking changes nothing."""
        stream = Stream(self._record.key, f"adviser/{self._view.serial}")
        return _plain(self._record, _built_in(self._record, bot)(stream).choose(self._view))

    def _cell(self, cell: Sequence[int]) -> Cell:
        whole = isinstance(cell, Sequence) and [type(each) for each in cell] == [int, int]
        if not (whole and Cell(*cell) in self._state.board):
            raise PosseError(f"{cell!r} is not a cell of this board.")
        return Cell(*cell)

    def _legal(self, answer: Answer) -> decisions.Answer:
        try:
            # By way of JSON, so that a tuple will do for a cell.
            data = json.loads(json.dumps(answer))
            meant = records.codec(self._rulebook).read(data, decisions.Answer)
        except ConversionError as error:
            path, message = error.problems[0].path, error.problems[0].message
            raise PosseError(
                ": ".join(filter(None, (repr(answer), dotted(path), message)))
            ) from None
        except (TypeError, ValueError):
            raise PosseError(f"{answer!r}: an answer is a dict of plain data.") from None
        if reason := self._decision.refusal(meant):
            raise PosseError(f"{answer!r}: {reason}")
        return meant


@frozen
class Result:
    """A finished battle."""

    _record: Record = field(repr=False)
    winners: frozenset[int]

    @property
    def won(self) -> bool:
        """Whether the first bot did."""
        return 0 in self.winners

    def events(self) -> list[dict[str, Any]]:
        return [_plain(self._record, each) for each in self._record.events()]

    def save(self, path: str | PathLike[str]) -> Path:
        """Keep it for `posse replay`. Nothing is written over: a name in use gets a number."""
        free = unused(Path(path))
        try:
            records.write(free, self._record)
        except BadFileError as error:
            raise PosseError(str(error)) from None
        return free


def play(
    *bots: Bot | str,
    rules: str = rulebooks.DEFAULT,
    seed: int = 1,
    mods: Sequence[str | PathLike[str]] = (),
    adventure: str | None = None,
    scenario: str | None = None,
    setting: str | None = None,
    rep: int = 0,
    harder: Sequence[str] = (),
    easier: Sequence[str] = (),
    sides: int | None = None,
    size: int | None = None,
    forces: Sequence[str] = (),
    optional: Sequence[str] = (),
    against: str | None = None,
) -> Result:
    """Play one battle, with a bot for each seat from 0: a function, or a built-in's name."""
    lists = {"harder": harder, "easier": easier, "forces": forces, "optional": optional}
    for name, given in {"mods": mods, **lists}.items():
        if isinstance(given, str | PathLike):
            raise PosseError(f"{name} is a list, such as [{given!r}].")
    if not (bots and isinstance(seed, int) and 0 <= seed <= _LARGEST_SEED):
        raise PosseError(f"A seed is from 0 to {_LARGEST_SEED}." if bots else "Give it a bot.")
    chosen: dict[str, Any] = {name: tuple(given) for name, given in lists.items()}
    options = Options(
        seed,
        players=len(bots),
        adventure=adventure,
        scenario=scenario,
        setting=setting,
        rep=rep,
        sides=sides,
        size=size,
        against=against,
        **chosen,
    )
    try:
        rulebook, loaded = rulebooks.load(rules), library(rules, tuple(map(Path, mods)))
        record = Record.new(rulebook, loaded, seed, rulebook.arrange(loaded.content, options))
        return _played(record, bots)
    except (BadFileError, RefusedError, RunawayError) as error:
        raise PosseError(str(error)) from None


def _played(record: Record, bots: Sequence[Bot | str]) -> Result:
    game, steps = record.game(), []
    players: dict[Seat, Player] = {
        seat: seated(_built_in(record, bot), record.key)(seat)
        if isinstance(bot, str)
        else _Scripted(bot, record, game)
        for seat, bot in enumerate(bots)
    }
    computer = seated(_built_in(record, "tactician"), record.key, game)
    for step in play_out(game, lambda seat: players.get(seat) or computer(seat)):
        steps.append(step)
        # Some answers can be given for ever, such as moving a figure about while deploying.
        if len(steps) > _MOST_DECISIONS:
            raise PosseError(f"The battle has not ended after {_MOST_DECISIONS:,} decisions.")
    return Result(evolve(record, steps=steps), record.rules.winners(game.state) or frozenset())


class _Scripted:
    """A user's function, as the engine wants a bot."""

    def __init__(self, bot: Bot, record: Record, game: Game[Any]) -> None:
        self._bot, self._record, self._events, self._told = bot, record, game.history.events, 0

    def choose(self, view: View[Any]) -> decisions.Answer:
        turn = Turn(self._record, view, seen_by(view.seat, self._events[self._told :]))
        self._told = len(self._events)
        return turn._legal(self._bot(turn))


def _built_in(record: Record, name: str) -> Callable[[Stream], Player]:
    makers: Mapping[str, Callable[[Stream], Player]] = record.rules.bots()
    if name not in makers:
        raise PosseError(unknown("bot", name, makers))
    return makers[name]


def _plain(record: Record, value: object) -> dict[str, Any]:
    data: dict[str, Any] = _with_tuples(records.codec(record.rules).write(value))
    return data


def _with_tuples(data: Any) -> Any:
    """So that a cell can be compared with any other, and kept in a set."""
    if isinstance(data, dict):
        return {key: _with_tuples(value) for key, value in data.items()}
    return tuple(map(_with_tuples, data)) if isinstance(data, list | tuple) else data


def _pair(pair: tuple[int, int]) -> tuple[int, int]:
    """As a plain tuple."""
    return pair[0], pair[1]
