"""Retake the pictures in the README and the docs: `python -m docs.pictures.make`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.gallery import SCREENS
from tests.support.player import Player
from tui.replay.pictures import picture

_LARGE, _SMALL = (120, 40), (80, 24)


def _from_gallery(name, size):
    return lambda folder: SCREENS[name][0](folder, size=size)


def _skirmish(rules, seed, tips):
    def reach(folder):
        player = Player(folder, _SMALL).battle(seed, rules)
        for _ in range(tips):
            player.press("t", "enter").wait()
        return player

    return reach


PICTURES = {
    "battle": _from_gallery("aiming", _LARGE),
    "job-board": _from_gallery("job board", _SMALL),
    "replay": _from_gallery("replay", _SMALL),
    "hexwar": _skirmish("hexwar", 2, 14),
    "heroes": _skirmish("heroes", 5, 6),
}

if __name__ == "__main__":
    for name, reach in PICTURES.items():
        with TemporaryDirectory() as home:
            player = reach(Path(home))
            svg = picture(player.shell.draw(player.size), player.shell.styles)
        Path(__file__).with_name(f"{name}.svg").write_text(svg, "utf-8")
