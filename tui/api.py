"""Posse's public Python API, for writing bots. `docs/bots.md` is its manual.

The names in `__all__`, and their members without an underscore, keep working in every release.
Every other name in Posse is private. So nothing here hands out one of the engine's objects.
"""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from content.files import BadFileError
from engine import rulebooks
from engine.kernel.decisions import RefusedError
from engine.kernel.game import RunawayError
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from saves.games import records
from saves.games.records import Record
from saves.home import unused
from tui.bots.plain_data import (
    Answer,
    Goal,
    Intention,
    Order,
    Piece,
    PosseError,
    Route,
    Sheet,
    Sight,
    Weapon,
    plain,
)
from tui.bots.turn import Bot, Fork, Turn, built_in, player
from tui.commands.simulation import library

__all__ = [
    "RULES",
    "Answer",
    "Bot",
    "Fork",
    "Goal",
    "Intention",
    "Order",
    "Piece",
    "PosseError",
    "Result",
    "Route",
    "Sheet",
    "Sight",
    "Turn",
    "Weapon",
    "play",
]

RULES: tuple[str, ...] = rulebooks.IDS

_MOST_DECISIONS = 100_000
_LARGEST_SEED = 2**63 - 1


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
        return [plain(self._record.rules, each) for each in self._record.events()]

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
    part: str | None = None,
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
        part=part,
        setting=setting,
        rep=rep,
        sides=sides,
        size=size,
        against=against,
        **chosen,
    )
    try:
        rulebook, loaded = rulebooks.load(rules), library(rules, tuple(map(Path, mods)))
        if against:
            built_in(rulebook, against)
        record = Record.new(rulebook, loaded, seed, rulebook.arrange(loaded.content, options))
        return _played(record, bots)
    except (BadFileError, RefusedError, RunawayError) as error:
        raise PosseError(str(error)) from None


def _played(record: Record, bots: Sequence[Bot | str]) -> Result:
    game, steps = record.game(), []
    players = {seat: player(bot, game, record.key, seat) for seat, bot in enumerate(bots)}
    computer = seated(built_in(record.rules, "tactician"), record.key, game)
    for step in play_out(game, lambda seat: players.get(seat) or computer(seat)):
        steps.append(step)
        # Some answers can be given for ever, such as moving a figure about while deploying.
        if len(steps) > _MOST_DECISIONS:
            raise PosseError(f"The battle has not ended after {_MOST_DECISIONS:,} decisions.")
    return Result(evolve(record, steps=steps), record.rules.winners(game.state) or frozenset())
