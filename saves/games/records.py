"""Games on disk. The file of a battle or a campaign holds all that it takes to play it on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import evolve, frozen

from content import packs
from content.convert import Codec, ConversionError, dotted
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.campaign import Day
from engine.kernel.decisions import NOBODY, Answer, RefusedError
from engine.kernel.dice import key_from_seed
from engine.kernel.events import Event, Roll
from engine.kernel.game import Dice, Game, RunawayError, Standing, keyed_dice
from engine.kernel.game_rules import GameRules
from engine.kernel.history import History, Step
from engine.kernel.marks import Between, Matches, Name
from engine.kernel.playout import inherited_dice
from engine.kernel.rulebook import Rulebook
from engine.kernel.trace import Trace
from saves.errors import DamagedError
from saves.format import journal
from saves.format.fast_codec import FastCodec
from saves.format.headers import SharedContent
from saves.format.summary_line import Summary

_LONGEST_STATUS = 200

_Count = Annotated[int, Between(0, 10**9)]


@frozen(kw_only=True)
class Header:
    format: int = journal.FORMAT
    game: Literal["battle", "campaign"] = "battle"
    rules: str
    revision: _Count
    seed: Annotated[int, Between(-(2**64), 2**64)]
    key: Annotated[str, Matches(r"[0-9a-f]{32}", "32 hexadecimal digits")]
    inherited_dice: _Count = 0
    """So many dice were thrown in the battle that this one branched from, under another key."""
    copied: bool = False
    """Whether it began as a copy of a shared game, so that its battles may have inherited dice."""
    daily: Day = ""
    """For a battle of a daily ride, the day. A branch keeps it, and is as much a spoiler."""
    packs: tuple[packs.Pack, ...]


@frozen(kw_only=True)
class _Notes:
    cancels: _Count = 0
    unfinished: _Count = 0
    tipped: bool = False
    unranked: bool = False
    name: Name | None = None
    """What the player calls the game from here on. Such a note is no step of the game."""
    formerly: str | None = None
    """The last seal that the file had before it was brought up to date. Nor is this one."""


@frozen
class Record:
    """A game as it is written down. A battle keeps only the content that it can reach."""

    rulebook: Rulebook[Any]
    header: Header
    content: Any
    setup: Any
    steps: Sequence[Step] = ()
    name: str = ""

    @classmethod
    def new(
        cls,
        rulebook: Rulebook[Any],
        library: packs.Library,
        seed: int,
        setup: Any,
        key: bytes | None = None,
        game: Literal["battle", "campaign"] = "battle",
    ) -> "Record":
        header = Header(
            game=game,
            rules=rulebook.id,
            revision=_rules_of(rulebook, game).revision,
            seed=seed,
            key=(key or key_from_seed(seed)).hex(),
            packs=library.packs,
        )
        content = packs.reachable(library.content, setup) if game == "battle" else library.content
        return cls(rulebook, header, content, setup)

    @property
    def is_campaign(self) -> bool:
        return self.header.game == "campaign"

    @property
    def unranked(self) -> bool:
        """Whether a step notes that its run has lost its rank."""
        return any(step.unranked for step in self.steps)

    @property
    def rules(self) -> GameRules[Any]:
        return _rules_of(self.rulebook, self.header.game)

    def game(self, standing: Standing | None = None, trace: Trace | None = None) -> Game[Any]:
        """The game, ready to `begin` where the record ends."""
        return Game(self.rules, self.start(), self.dice(), self.steps, standing, trace)

    def dice(self) -> Dice:
        """The dice of its key, after any that it inherited."""
        fresh = keyed_dice(self.key)
        count = self.header.inherited_dice
        return inherited_dice(self.events(), count, fresh) if count else fresh

    def begun(self, standing: Standing | None = None) -> "Record":
        """A new game, played up to its first decision."""
        step = self.game(standing).begin()
        return evolve(self, steps=[step] if step else [])

    def rekeyed(self, key: bytes, steps: Sequence[Step]) -> "Record":
        """A copy that has only these steps, and from there on the dice of another key."""
        rolls = (event for step in steps for event in step.events if isinstance(event, Roll))
        thrown = sum(len(roll.faces) - roll.fixed for roll in rolls)
        header = evolve(self.header, key=key.hex(), inherited_dice=thrown)
        return evolve(self, header=header, steps=steps)

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.header.key)

    def start(self) -> Any:
        return self.rules.start(self.content, self.setup)

    def events(self) -> list[Event]:
        """Those that stand, with whatever was undone left out."""
        return History(self.steps).events

    def public_events(self) -> Sequence[Event]:
        """Those that anyone may be shown."""
        return self.rules.disclosed(NOBODY, self.events(), self.final_state())

    @property
    def is_over(self) -> bool:
        return self.rules.winners(self.final_state()) is not None

    def final_state(self) -> Any:
        return self._final_state

    @cached_property
    def _final_state(self) -> Any:
        return self.rules.fold(self.start(), self.events())

    def summary(self, state: Any, status: str) -> Summary:
        """What a list says of this game, once it has come to `state`."""
        return Summary(
            name=self.name,
            rules=self.rulebook.id,
            seed=self.header.seed,
            finished=self.rules.winners(state) is not None,
            status=status[:_LONGEST_STATUS],
        )

    def story(self, events: Iterable[Event]) -> Iterator[tuple[Any, Event]]:
        """Each event of this game, with the state just before it."""
        state = self.start()
        for event in events:
            yield state, event
            state = self.rules.apply(state, event)


def _rules_of(rulebook: Rulebook[Any], game: str) -> GameRules[Any]:
    return rulebook.campaign() if game == "campaign" else rulebook


_HEADERS = FastCodec({})


@cache
def codec(rules: GameRules[Any]) -> Codec:
    events = Event.variants | rules.event_family.variants
    return FastCodec({Event: events, Answer: rules.answer_family.variants})


def entry(rules: GameRules[Any], step: Step) -> journal.Entry:
    write = codec(rules).write
    notes = _Notes(
        cancels=step.cancels, unfinished=step.unfinished, tipped=step.tipped, unranked=step.unranked
    )
    return journal.Entry([write(event) for event in step.events], write(notes))


def naming_entry(name: str) -> journal.Entry:
    return journal.Entry([], {"name": name})


_last_written: dict[GameRules[Any], tuple[Any, SharedContent]] = {}


def _content_of(record: Record) -> SharedContent:
    """A record's content as plain data. One campaign after another begins with the same library."""
    content, plain = _last_written.get(record.rules, (None, None))
    if plain is None or content is not record.content:
        plain = SharedContent(codec(record.rules).write(record.content))
        _last_written[record.rules] = record.content, plain
    return plain


def vouch_for(record: Record) -> None:
    """Spare a new game's content, which was checked as it loaded, another check as it opens."""
    _content_of(record).checked[codec(record.rules)] = record.content


def write(path: Path, record: Record, summary: Summary | None = None) -> None:
    plain = codec(record.rules).write
    header = plain(record.header) | {"setup": plain(record.setup), "content": _content_of(record)}
    entries = [entry(record.rules, step) for step in record.steps]
    entries += [naming_entry(record.name)] if record.name else []
    journal.write(path, header, entries, summary)


def read(path: Path) -> Record:
    return interpret(journal.read(path))


def interpret(file: journal.Journal) -> Record:
    """Turn a file's tables into a game's record. Raises `BadFileError` if any is invalid."""
    with journal.uncollected():
        return Reading(file).record


def _checked_once(rulebook: Rulebook[Any], content: SharedContent, codec: Codec) -> Any:
    for _, written in list(_last_written.values()):
        if codec in written.checked and written.text == content.text:
            content.checked.setdefault(codec, written.checked[codec])
    if codec not in content.checked:
        content.checked[codec] = packs.checked(rulebook, dict(content), codec)
    return content.checked[codec]


def _headed(file: journal.Journal) -> Record:
    fields = dict(file.header)
    setup_data, content_data = fields.pop("setup", {}), fields.pop("content", {})
    try:
        header = _HEADERS.read(fields, Header)
        rulebook = rulebooks.load(header.rules)
        rules = _rules_of(rulebook, header.game)
        check = _checked_once if isinstance(content_data, SharedContent) else packs.checked
        content = check(rulebook, content_data, codec(rules))
        setup = codec(rules).read(setup_data, rules.setup_type)
        if problems := list(packs.dangling(setup, content)):
            raise ConversionError(problems)
    except ConversionError as error:
        raise BadFileError(f"{file.path}: this save is damaged: {_worded(error)}") from None
    except RefusedError as error:
        raise BadFileError(f"{file.path}: {error}") from None
    return Record(rulebook, header, content, setup)


class Reading:
    """Builds a record from a file's steps. It cannot be used after a `BadFileError`."""

    def __init__(self, file: journal.Journal) -> None:
        self._path = file.path
        with blaming(file.path):
            self.record = _headed(file)
            self._state = self.record.start()
        self.lines: list[int] = []
        """For each event that stands, the line at which its step begins."""
        self._history = History()
        self._kinds: Counter[type[Event]] = Counter()
        self.take(file.entries)

    def take(self, entries: Sequence[journal.Entry]) -> None:
        """Add the entries that come next in the file to `record`."""
        steps, name = list(self.record.steps), self.record.name
        folded = len(self.lines)
        known: dict[int, Event] = {}
        for each in entries:
            try:
                notes = codec(self.record.rules).read(each.notes, _Notes)
                name = notes.name or name
                if each.events or (notes.name, notes.formerly) == (None, None):
                    events = self._events(each, known)
                    steps.append(
                        Step(events, notes.cancels, notes.unfinished, notes.tipped, notes.unranked)
                    )
                    self._history.add(steps[-1])
                    kept = len(self.lines) - notes.cancels
                    self.lines[kept:] = [each.line] * len(events)
                    folded = folded if kept >= folded else 0
            except ConversionError as error:
                raise DamagedError(self._path, each.line, _worded(error)) from None
            except ValueError as error:
                raise DamagedError(self._path, each.line, str(error)) from None
        self._fold(folded)
        self.record = evolve(self.record, steps=steps, name=name)
        object.__setattr__(self.record, "_final_state", self._state)

    def _events(self, entry: journal.Entry, known: dict[int, Event]) -> tuple[Event, ...]:
        convert, events = codec(self.record.rules).read, []
        for table in entry.events:
            event = known.get(id(table)) or known.setdefault(id(table), convert(table, Event))
            events.append(event)
            if event.most:
                self._kinds[type(event)] += 1
                if self._kinds[type(event)] > event.most:
                    raise ValueError(f'it is past the limit of {event.most:,} "{event.tag}" events')
        return tuple(events)

    def _fold(self, folded: int) -> None:
        state, apply = self._state if folded else self.record.start(), self.record.rules.apply
        for event, line in zip(self._history.events[folded:], self.lines[folded:], strict=True):
            try:
                state = apply(state, event)
            except Exception as error:
                raise DamagedError(self._path, line, _misfit(error)) from error
        self._state = state


def _worded(error: ConversionError) -> str:
    first = error.problems[0]
    return ": ".join(filter(None, (dotted(first.path), first.message)))[:400]


def _misfit(error: Exception) -> str:
    return f"its events do not fit ({type(error).__name__}: {str(error)[:80]})"


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a failure to make sense of a save's events into a `BadFileError`.

    Anyone can seal a file, so events of the right types can still be nonsense, such as a wound
    to nobody. Reducers, rules and logs trust their events, and may fail in any way.
    """
    try:
        yield
    except (BadFileError, OSError):
        raise
    except RunawayError as error:
        raise BadFileError(f"{path}: {error}") from None
    except Exception as error:
        raise BadFileError(f"{path}: this save is damaged: {_misfit(error)}") from error
