"""What a pack can get wrong that its types do not catch."""

from collections.abc import Iterator

from engine.kernel.marks import Problem
from engine.kernel.spelling import either
from engine.weirdos import maps
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.kit import Use
from engine.weirdos.definitions.words import CELL_AIMS


def problems(content: Content) -> Iterator[Problem]:
    kinds: dict[str, str] = {}
    for kind, name, ability in content.abilities():
        if (other := kinds.setdefault(name, kind)) != kind:
            yield Problem((kind, name), f"this id is taken by {other}.{name}", (other, name))
        for number, use in enumerate(ability.uses):
            for key, message in _misuses(use):
                yield Problem((kind, name, "uses", number, key), message)
    for name, setting in content.setting.items():
        if not maps.wall_of(setting.map.legend, content.terrain):
            message = "this needs a solid terrain of height 2 or more, to break up sight lines"
            yield Problem(("setting", name, "map", "legend"), message)


def _misuses(use: Use) -> Iterator[tuple[str, str]]:
    """Each key of a use that does not go with the others, and why."""
    for effect in use.effects:
        if use.aim not in effect.aims:
            yield "aim", f'"{effect.tag}" needs the aim {either(effect.aims)}'
    if use.roll == "opposed" and use.aim not in ("enemy", "all_enemies"):
        yield "roll", 'an opposed roll needs the aim "enemy" or "all_enemies"'
    if use.when == "initiative" and use.aim in CELL_AIMS:
        yield "when", "before the Initiative roll, a use cannot be aimed at a cell"
