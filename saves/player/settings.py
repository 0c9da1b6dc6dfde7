"""A player's settings."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import evolve, field, frozen

from content.convert import ConversionError, plain_codec
from content.files import BadFileError, first_fault, read_as, read_toml
from engine import rulebooks
from engine.kernel.marks import Id, Name
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import unknown
from engine.kernel.standing import StandingOrder
from saves.home import changing, set_aside, store_as

Speed = Literal["slow", "normal", "fast", "instant"]
Glyphs = Literal["automatic", "ascii"]
AUTOMATIC = "automatic"


@frozen(kw_only=True)
class Settings:
    theme: Id = AUTOMATIC
    """Until one is chosen, it is whichever suits the terminal."""
    speed: Speed = "normal"
    """How quickly the Hostiles' doings are played out."""
    show_odds: bool = True
    hints: bool = True
    """Whether a rule is explained the first time that it bites."""
    number_pad: bool = False
    """Whether digits move the cursor on the board, instead of picking figures."""
    glyphs: Glyphs = "automatic"
    keys: Mapping[Id, Name] = field(factory=dict)
    """A battle's keys that differ from the usual ones, by action."""
    orders: Mapping[Id, Mapping[Id, StandingOrder]] = field(factory=dict)
    """Standing orders that differ from the defaults, by rulebook and then topic."""

    def orders_for(self, rulebook: Rulebook[Any]) -> Mapping[str, StandingOrder]:
        return {**rulebook.standing_orders, **self.orders.get(rulebook.id, {})}

    def with_order(self, rulebook: Rulebook[Any], topic: str, order: StandingOrder) -> "Settings":
        own = {**self.orders.get(rulebook.id, {}), topic: order}
        return evolve(self, orders={**self.orders, rulebook.id: own})


_Choices = dict[tuple[str, ...], Any]
"""Each setting, key and standing order in a file, by its dotted name."""

_DEPTHS = {"keys": 2, "orders": 3}


def load(path: Path) -> Settings:
    """Read the settings without changing their file. Raises `BadFileError`."""
    return _checked(path, read_as(Settings, path)) if path.exists() else Settings()


def store(path: Path, settings: Settings) -> None:
    store_as(path, settings)


def recover(path: Path) -> tuple[Settings, str | None]:
    """As `load`, but a faulty file is set aside and its sound part kept. Gives a notice of that."""
    with suppress(BadFileError):
        return load(path), None
    settings, notice = _settings(_sound_part(path)), None
    try:
        with changing(path):
            settings, notice = _mended(path, Settings())
            store(path, settings)
    except BadFileError as error:
        notice = f"{notice or 'Faulty settings are left out.'} {error}"
    return settings, notice


def change(path: Path, before: Settings, after: Settings) -> str | None:
    """Store only what differs, since another connection or an editor may have changed the rest.

    Gives a notice if the file had to be set aside. Raises `BadFileError`.
    """
    old, new = _choices_of(before), _choices_of(after)
    changed = {name for name in old | new if old.get(name) != new.get(name)}
    with changing(path):
        stored, notice = _mended(path, before) if path.exists() else (before, None)
        kept = {name: value for name, value in _choices_of(stored).items() if name not in changed}
        store(path, _settings(kept | {name: new[name] for name in new if name in changed}))
    return notice


def _mended(path: Path, fallback: Settings) -> tuple[Settings, str | None]:
    try:
        return load(path), None
    except BadFileError as error:
        sound = _settings(_choices_of(fallback) | _sound_part(path))
        fault = first_fault(error, path)
        return sound, f"Faulty settings were set aside in {set_aside(path).name}. {fault}"


def _checked(path: Path, settings: Settings) -> Settings:
    for rules, orders in settings.orders.items():
        if rules not in rulebooks.IDS:
            raise BadFileError(f"{path}: orders: {unknown('rulebook', rules, rulebooks.IDS)}")
        topics = rulebooks.load(rules).standing_orders
        for topic in orders.keys() - topics.keys():
            raise BadFileError(f"{path}: orders.{rules}: {unknown('topic', topic, topics)}")
    return settings


def _sound_part(path: Path) -> _Choices:
    sound: _Choices = {}
    with suppress(BadFileError):
        for name, value in _choices(read_toml(path)).items():
            with suppress(BadFileError, ConversionError):
                _checked(path, _settings({name: value}))
                sound[name] = value
    return sound


def _choices_of(settings: Settings) -> _Choices:
    return _choices(plain_codec().write(settings))


def _choices(table: Mapping[str, Any], within: tuple[str, ...] = ()) -> _Choices:
    found: _Choices = {}
    for key, value in table.items():
        name = (*within, key)
        is_group = isinstance(value, Mapping) and len(name) < _DEPTHS.get(name[0], 1)
        found |= _choices(value, name) if is_group else {name: value}
    return found


def _settings(choices: _Choices) -> Settings:
    table: dict[str, Any] = {}
    for (*groups, key), value in choices.items():
        inner = table
        for group in groups:
            inner = inner.setdefault(group, {})
        inner[key] = value
    return plain_codec().read(table, Settings)
