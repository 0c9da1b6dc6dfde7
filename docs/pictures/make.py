"""Retake the pictures in the README and the docs: `python -m docs.pictures.make`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from engine.frontier.campaign.state import Phase
from tests.support import lands
from tests.support.gallery import SCREENS
from tests.support.player import Player
from tests.support.reviews import played_out, worked
from tui.battle.page import BattlePage
from tui.replay.pictures import picture

_SMALL = (80, 24)
_SEED = 2


def _from_gallery(name, size):
    return lambda folder: SCREENS[name][0](folder, size=size)


def _first_fight(folder):
    return lands.on_the_road(_SEED).until(Phase.RIDING).player(folder, size=_SMALL).wait()


def _aiming(folder):
    player = _first_fight(folder).press("1", "f")
    # The forecast is worked out between keys.
    while player.page.rest() is not None:
        player.page.work()
    return player


def _reward(folder):
    player = _first_fight(folder)
    while player.controller.state.phase is Phase.RIDING:
        player.press("g" if isinstance(player.shell.pages[-1], BattlePage) else "enter").wait()
    assert player.controller.state.phase is Phase.REWARD, "This seed needs a fight that is won."
    return player


def _map(folder):
    player = _reward(folder)
    while player.controller.state.phase is not Phase.ROAD:
        player.press("enter")
    return player


def _skirmish(rules, seed, tips):
    def reach(folder):
        player = Player(folder, _SMALL).battle(seed, rules)
        for _ in range(tips):
            player.press("t", "enter").wait()
        return player

    return reach


def _review(folder):
    player = _first_fight(folder)
    played_out(player.page.session, "random")
    player.page.nudged()
    return worked(player.wait().press("r"))


PICTURES = {
    "fight": _aiming,
    "map": _map,
    "reward": _reward,
    "replay": _from_gallery("replay", _SMALL),
    "review": _review,
    "hexwar": _skirmish("hexwar", 2, 14),
    "heroes": _skirmish("heroes", 5, 6),
}

if __name__ == "__main__":
    for name, reach in PICTURES.items():
        with TemporaryDirectory() as home:
            player = reach(Path(home))
            svg = picture(player.shell.draw(player.size), player.shell.styles)
        Path(__file__).with_name(f"{name}.svg").write_text(svg, "utf-8")
