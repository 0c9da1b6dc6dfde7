"""The battles that the review is fitted and measured on. Each is played once, and kept in a file.

Half of the seats are the tactician's. The rest give a share of their answers at random, so that
there are losses of a person's making as well as of the dice's.
"""

import pickle
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from engine import rulebooks
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.tactician import CampaignTactician
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Source
from engine.kernel.game_rules import View
from engine.kernel.playout import play_out
from engine.kernel.random_bot import RandomBot
from engine.kernel.rulebook import Options, Rulebook
from engine.skirmish.rulebook import Skirmish
from saves.games import campaigns
from saves.games.records import Record
from tui.commands.simulation import library

KINDS = (*rulebooks.IDS, "sundown")
_SLIPS = (0, 0, 5, 15)
"""How many answers in a hundred a seat gives at random."""
_TRIES = 3
"""How often a run may lose one fight. Without a second try, few would meet the later bosses."""


class Played(NamedTuple):
    record: Record
    slips: tuple[int, ...]
    """Where the first seat's random answers are, among the events."""
    is_careful: bool
    """Whether the first seat was the tactician's throughout."""


class _Sloppy:
    def __init__(self, rulebook: Rulebook[Any], stream: Stream) -> None:
        self.rate, self.slipped = stream.choice(_SLIPS), False
        self._stream, self._tactician = stream, rulebook.bots()["tactician"](stream)

    def choose(self, view: View[Any]) -> Answer:
        self.slipped = self._stream.below(100) < self.rate
        return (RandomBot(self._stream) if self.slipped else self._tactician).choose(view)


def _play(record: Record) -> Played:
    game, steps, slips = record.game(), [], []
    bots: dict[Seat, _Sloppy] = {}

    def bot(seat: Seat) -> _Sloppy:
        if seat not in bots:
            bots[seat] = _Sloppy(record.rulebook, Stream(record.key, f"bot/{seat}"))
        return bots[seat]

    for step in play_out(game, bot):
        steps.append(step)
        if bot(0).slipped:
            slips.append(game.length - len(step.events))
            bot(0).slipped = False
    return Played(evolve(record, steps=steps), tuple(slips), not bot(0).rate)


def _options(rulebook: Rulebook[Any], content: Any, seed: int) -> Options:
    """Mostly the usual battle, and now and then another size or more players."""
    stream = Stream(key_from_seed(seed), "options")
    is_unusual = stream.below(5) == 0
    if not isinstance(rulebook, Skirmish):
        return Options(seed, rep=stream.below(101), players=1 + is_unusual)
    most = min(4, max(each.most_sides for each in content.scenario.values()))
    sides = stream.choice(range(2, most + 1)) if is_unusual else None
    return Options(seed, size=stream.choice([rulebook.sizes[0], *rulebook.sizes]), sides=sides)


def _full_size(rules: str, seed: int) -> Iterator[Played]:
    rulebook, loaded = rulebooks.load(rules), library(rules, ())
    setup = rulebook.arrange(loaded.content, _options(rulebook, loaded.content, seed))
    yield _play(Record.new(rulebook, loaded, seed, setup))


def _run(seed: int) -> Iterator[Played]:
    """The fights of one run of the Sundown Trail."""
    rulebook, loaded = rulebooks.load("frontier"), library("frontier", ())
    setup = HOMESTEAD.arrange(loaded.content, CampaignOptions(seed, length="sundown"))
    record = Record.new(rulebook, loaded, seed, setup, game="campaign")
    game, bot = record.game(), CampaignTactician(Stream(record.key, "bot/0"))
    game.begin()
    while game.decision:
        if HOMESTEAD.battle_due(game.state) is None:
            game.answer(0, bot.choose(game.view(0)), Source.BOT)
            continue
        due = campaigns.battle_record(record, game.state)
        for attempt in range(_TRIES):
            key = Stream(due.key, f"try/{attempt}").below(1 << 32)
            played = _play(evolve(due, header=evolve(due.header, key=key_from_seed(key).hex())))
            yield played
            if rulebook.winners(played.record.final_state()):
                break
        game.answer(0, campaigns.report(record, game.state, played.record), Source.BATTLE)


def battles(folder: Path, kind: str, seed: int, how_many: int) -> Iterator[Played]:
    """The first battles from a seed on. Use a new folder when the rules or the bots change."""

    def every() -> Iterator[Played]:
        for number in count(seed):
            path = folder / f"{kind}-{number}.pickle"
            if not path.exists():
                played = _run(number) if kind == "sundown" else _full_size(kind, number)
                path.write_bytes(pickle.dumps([_without_rules(each) for each in played]))
            for record, *rest in pickle.loads(path.read_bytes()):
                rulebook = rulebooks.load(record.header.rules)
                yield Played(evolve(record, rulebook=rulebook), *rest)

    return islice(every(), how_many)


def _without_rules(played: Played) -> Played:
    """A rulebook holds functions, which cannot be pickled."""
    return played._replace(record=evolve(played.record, rulebook=None))  # type: ignore[arg-type]
