"""What is allowed, but is seldom meant: things that nobody can get, and tags that do nothing."""

from collections.abc import Iterator, Set

from attrs import fields

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry, Item
from engine.frontier.definitions.sheets import Familiar, Hostile
from engine.frontier.definitions.world import Quarry
from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import likeliest
from engine.kernel.walking import parts, references

_PICKED = ("primary", "support")
_WAYS_IN = {
    "weapon": 'Give it a cost and a weight, the tag "primary" or "support", or a carrier.',
    "gear": 'Give it a cost and a weight, the tag "support", or a carrier.',
    "perk": 'Tag it "starting" or "earned".',
    "complication": 'Tag it with the "complications" of an Adventure or a Setting.',
}


def cautions(content: Content, added: Set[Path]) -> Iterator[Problem]:
    hosts = {"adventure": content.adventure, "setting": content.setting}
    called = {
        (kind, name, "complications"): each.complications
        for kind in hosts
        for name, each in getattr(content, kind).items()
        if each.complications
    }
    drawn_on = {
        "weapon": {*_PICKED, "rare"},
        "gear": {*_PICKED, "rare"},
        "perk": {"starting", "earned"},
        "complication": set(called.values()),
    }
    used = {(kind, name) for _, kind, name in references(content)}
    for kind in (each.name for each in fields(Content) if each.name in drawn_on):
        for name, entry in getattr(content, kind).items():
            slips = list(_slips((kind, name), entry, drawn_on[kind]))
            yield from slips
            unused = (kind, name) in added and (kind, name) not in used
            if unused and not slips and not _turns_up(entry, drawn_on[kind]):
                yield Problem((kind, name), f"this can never turn up in a game. {_WAYS_IN[kind]}")
    borne = {tag for each in content.complication.values() for tag in each.tags}
    for path, tag in called.items():
        if tag not in borne:
            yield Problem(path, f'no Complication has the tag "{tag}".{_guess(tag, borne)}')
    yield from _unused_drawings(content)


def _unused_drawings(content: Content) -> Iterator[Problem]:
    """These are no faults, since a pack may resize a figure that another pack drew."""
    for path, entry in parts(content):
        if isinstance(entry, Hostile | Familiar | Quarry) and entry.drawing:
            drawn = entry.drawing.size
            if entry.size not in (None, drawn):
                message = f"the drawing is for size {drawn}, so size {entry.size} will not use it"
                yield Problem(path, message)


def _slips(path: Path, entry: Entry, drawn_on: Set[str]) -> Iterator[Problem]:
    for place, tag in enumerate(entry.tags):
        if tag not in drawn_on and (guess := _guess(tag, drawn_on)):
            yield Problem((*path, "tags", place), f'nothing draws on the tag "{tag}".{guess}')


def _guess(tag: str, known: Set[str]) -> str:
    return f' Did you mean "{meant}"?' if (meant := likeliest(tag, known)) else ""


def _turns_up(entry: Entry, drawn_on: Set[str]) -> bool:
    if isinstance(entry, Item):
        return bool(entry.cost and entry.weight) or any(tag in _PICKED for tag in entry.tags)
    return any(tag in drawn_on for tag in entry.tags)
