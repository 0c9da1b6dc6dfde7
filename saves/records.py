"""Games on disk. The file of a battle or a campaign holds all that it takes to play it on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import evolve, frozen

from content import packs
from content.convert import Codec, ConversionError, dotted
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.dice import key_from_seed
from engine.kernel.events import Event
from engine.kernel.game import Dice, Game, RunawayError, Standing, keyed_dice
from engine.kernel.history import History, Step
from engine.kernel.playout import inherited_dice
from engine.kernel.rulebook import Rulebook, Rules
from engine.kernel.schema import Between, Matches
from saves import journal

_Count = Annotated[int, Between(0, 10**9)]


@frozen(kw_only=True)
class Header:
    format: int = journal.FORMAT
    game: Literal["battle", "campaign"] = "battle"
    rules: str
    revision: int
    seed: int
    key: Annotated[str, Matches(r"[0-9a-f]{32}", "32 hexadecimal digits")]
    inherited_dice: _Count = 0
    """So many dice were thrown in the battle that this one branched from, under another key."""
    packs: tuple[packs.Pack, ...]


@frozen(kw_only=True)
class _Notes:
    cancels: _Count = 0
    unfinished: _Count = 0
    tipped: bool = False


@frozen
class Record:
    """A game as it is written down. A battle keeps only the content that it can reach."""

    rulebook: Rulebook[Any]
    header: Header
    content: Any
    setup: Any
    steps: Sequence[Step] = ()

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
    def rules(self) -> Rules[Any]:
        return _rules_of(self.rulebook, self.header.game)

    def game(self, standing: Standing | None = None) -> Game[Any]:
        """The game, ready to `begin` where the record ends."""
        return Game(self.rules, self.start(), self.dice(), self.steps, standing)

    def dice(self) -> Dice:
        """The dice of its key, after any that it inherited."""
        fresh = keyed_dice(self.key)
        count = self.header.inherited_dice
        return inherited_dice(self.events(), count, fresh) if count else fresh

    def begun(self, standing: Standing | None = None) -> "Record":
        """A new game, played up to its first decision."""
        step = self.game(standing).begin()
        return evolve(self, steps=[step] if step else [])

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.header.key)

    def start(self) -> Any:
        return self.rules.start(self.content, self.setup)

    def events(self) -> list[Event]:
        """Those that stand, with whatever was undone left out."""
        return History(self.steps).events

    def final_state(self) -> Any:
        return self.rules.fold(self.start(), self.events())

    def story(self, events: Iterable[Event]) -> Iterator[tuple[Any, Event]]:
        """Each event of this game, with the state just before it."""
        state = self.start()
        for event in events:
            yield state, event
            state = self.rules.apply(state, event)


def _rules_of(rulebook: Rulebook[Any], game: str) -> Rules[Any]:
    return rulebook.campaign() if game == "campaign" else rulebook


@cache
def codec(rules: Rules[Any]) -> Codec:
    events = Event.variants | rules.event_family.variants
    return Codec({Event: events, Answer: rules.answer_family.variants})


def entry(rules: Rules[Any], step: Step) -> journal.Entry:
    write = codec(rules).write
    notes = _Notes(cancels=step.cancels, unfinished=step.unfinished, tipped=step.tipped)
    return journal.Entry([write(event) for event in step.events], write(notes))


def write(path: Path, record: Record) -> None:
    plain = codec(record.rules).write
    header = plain(record.header) | {"setup": plain(record.setup), "content": plain(record.content)}
    journal.write(path, header, [entry(record.rules, step) for step in record.steps])


def read(path: Path) -> Record:
    return interpret(journal.read(path))


def interpret(file: journal.Journal) -> Record:
    """Raises `BadFileError` unless the header, the content and every event make sense."""
    fields = dict(file.header)
    setup_data, content_data = fields.pop("setup", {}), fields.pop("content", {})
    where = f"{file.path}: this save is damaged"
    try:
        header = Codec().read(fields, Header)
        rulebook = rulebooks.load(header.rules)
        rules = _rules_of(rulebook, header.game)
        reader = codec(rules)
        content = packs.checked(rulebook, content_data, reader)
        setup = reader.read(setup_data, rules.setup_type)
        if problems := list(packs.dangling(setup, content)):
            raise ConversionError(problems)
        steps = []
        for events, notes, line in file.entries:
            where = f"{file.path}:{line}: this save is damaged"
            seen, facts = reader.read(notes, _Notes), tuple(reader.read(e, Event) for e in events)
            steps.append(Step(facts, seen.cancels, seen.unfinished, seen.tipped))
    except ConversionError as error:
        first = error.problems[0]
        parts = (where, dotted(first.path), first.message)
        raise BadFileError(": ".join(filter(None, parts))) from None
    except RefusedError as error:
        raise BadFileError(f"{file.path}: {error}") from None

    record = Record(rulebook, header, content, setup, steps)
    with blaming(file.path):
        record.final_state()
    return record


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn a failure to make sense of a save's events into a `BadFileError`.

    Anyone can seal a file, so events of the right types can still be nonsense, such as a wound
    to nobody. Reducers, rules and narrators trust their events, and may fail in any way.
    """
    try:
        yield
    except (BadFileError, OSError):
        raise
    except RunawayError as error:
        raise BadFileError(f"{path}: {error}") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:80]}"
        message = f"{path}: this save is damaged: its events do not fit ({cause})"
        raise BadFileError(message) from error
