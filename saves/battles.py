"""Battles on disk. A battle file holds all that is needed to replay it or play it on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from attrs import frozen

from content import packs
from content.convert import Codec, ConversionError, dotted
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.dice import key_from_seed
from engine.kernel.events import Event
from engine.kernel.game import RunawayError
from engine.kernel.history import History, Step
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import Between, Matches
from saves import journal

T = TypeVar("T")

_Count = Annotated[int, Between(0, 10**9)]


@frozen(kw_only=True)
class Header:
    format: int = journal.FORMAT
    rules: str
    revision: int
    seed: int
    key: Annotated[str, Matches(r"[0-9a-f]{32}", "32 hexadecimal digits")]
    packs: tuple[packs.Pack, ...]


@frozen(kw_only=True)
class _Notes:
    cancels: _Count = 0
    unfinished: _Count = 0


@frozen
class Record:
    """A battle as it is written down, with the part of the content that it can reach."""

    rulebook: Rulebook[Any]
    header: Header
    content: Any
    setup: Any
    steps: Sequence[Step] = ()

    @classmethod
    def new(
        cls, rulebook: Rulebook[Any], library: packs.Library, seed: int, setup: Any
    ) -> "Record":
        header = Header(
            rules=rulebook.id,
            revision=rulebook.revision,
            seed=seed,
            key=key_from_seed(seed).hex(),
            packs=library.packs,
        )
        return cls(rulebook, header, packs.reachable(library.content, setup), setup)

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.header.key)

    def start(self) -> Any:
        return self.rulebook.start(self.content, self.setup)

    def events(self) -> list[Event]:
        """Those that stand, with whatever was undone left out."""
        return History(self.steps).events

    def final_state(self) -> Any:
        return self.rulebook.fold(self.start(), self.events())

    def story(self, events: Iterable[Event]) -> Iterator[tuple[Any, Event]]:
        """Each event of this battle, with the state just before it."""
        state = self.start()
        for event in events:
            yield state, event
            state = self.rulebook.apply(state, event)


@cache
def codec(rulebook: Rulebook[Any]) -> Codec:
    events = Event.variants | rulebook.event_family.variants
    return Codec({Event: events, Answer: rulebook.answer_family.variants})


def entry(rulebook: Rulebook[Any], step: Step) -> journal.Entry:
    write = codec(rulebook).write
    notes = _Notes(cancels=step.cancels, unfinished=step.unfinished)
    return journal.Entry([write(event) for event in step.events], write(notes))


def write(path: Path, record: Record) -> None:
    plain = codec(record.rulebook).write
    header = plain(record.header) | {"setup": plain(record.setup), "content": plain(record.content)}
    journal.write(path, header, [entry(record.rulebook, step) for step in record.steps])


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
        reader = codec(rulebook)
        content = packs.checked(rulebook, content_data, reader)
        setup = reader.read(setup_data, rulebook.setup_type)
        if problems := list(packs.dangling(setup, content)):
            raise ConversionError(problems)
        steps = []
        for events, notes, line in file.entries:
            where = f"{file.path}:{line}: this save is damaged"
            cancels, unfinished = (seen := reader.read(notes, _Notes)).cancels, seen.unfinished
            steps.append(Step(tuple(reader.read(e, Event) for e in events), cancels, unfinished))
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
