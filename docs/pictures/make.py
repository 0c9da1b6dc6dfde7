"""Retake the pictures in the README and the docs: `python -m docs.pictures.make`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from docs.pictures.film import Shot, film
from engine.frontier.campaign.state import Phase
from tests.support import lands
from tests.support.gallery import SCREENS
from tests.support.player import Player
from tests.support.reviews import played_out, worked
from tui.battle.page import BattlePage
from tui.replay.pictures import picture

_SMALL = (80, 24)
_SEED = 2
_FILM_SEED = 60
_SCRIPT = [
    ("2", 1.2, "Arlo"),
    ("i", 2.8, "destroys Powder Keg"),
    ("enter", 1.2, "caught in the blast"),
    ("A", 0.3, "Arlo moves"),
    ("1", 0.3, "Lucky Dunne"),
    ("i", 2.0, "Nixed"),
    ("enter", 1.0, "Nixed"),
    ("3", 0.3, "Olaf"),
    ("f", 2.0, "Carbine → Scornid Whelp"),
    ("enter", 0.4, "s2♥1"),
    ("enter", 0.8, "2/10"),
    ("E", 0, "anyway"),
    ("enter", 3.0, "Round 2/4"),
]
"""Each key, the seconds for which its result is held, and words that must then be on screen."""


def _from_gallery(name, size):
    return lambda folder: SCREENS[name][0](folder, size=size)


def _first_fight(folder, seed=_SEED, **settings):
    trail = lands.on_the_road(seed).until(Phase.RIDING)
    return trail.player(folder, size=_SMALL, **settings).wait()


def _with_forecast(player):
    """It is worked out between keys."""
    while player.page.rest() is not None:
        player.page.work()
    return player


def _aiming(folder):
    return _with_forecast(_first_fight(folder).press("1", "f"))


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


def sundown_film(folder):
    """A Round of a fight, played by its keys at the usual speed."""
    player, shots = _first_fight(folder, _FILM_SEED, speed="normal"), []

    def shoot(seconds):
        if seconds:
            shots.append(Shot(player.shell.draw(player.size), seconds))

    for key, seconds, words in _SCRIPT:
        page = player.press(key).page
        while (delay := page.delay()) is not None:
            shoot(delay)
            page.tick()
        assert words in _with_forecast(player).screen, (
            f"The film needs a new script.\n{player.screen}"
        )
        shoot(seconds)
    return film(shots, player.shell.styles, "A Round of a fight in Posse", still=1)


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
    with TemporaryDirectory() as home:
        Path(__file__).with_name("film.svg").write_text(sundown_film(Path(home)), "utf-8")
