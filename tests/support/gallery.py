"""The way to each screen of the game, for tests that go over them all."""

from functools import cache

from engine.frontier.campaign.answers import Onward
from engine.frontier.campaign.state import Phase
from tests.support import builds, lands
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.trail import Trail


def _menu(*labels):
    def reach(folder, **terminal):
        player = Player(folder, **terminal).title()
        for label in labels:
            pick(player, label).press("enter")
        return player

    return reach


def _battle(*keys, rounds=0):
    def reach(folder, **terminal):
        player = Player(folder, **terminal).battle(
            1, adventure="relight_the_beacons", setting="badlands"
        )
        for _ in range(rounds):
            if player.page.in_play.game.decision:
                player.shell.press("g", player.size)
                while player.shell.pages[-1].delay() is not None:
                    player.shell.pages[-1].tick()
        return player.press(*keys)

    return reach


@cache
def _trail(phase, jobs):
    return Trail(3, length="long").until(phase, jobs)


def _stop(phase, *keys, jobs=4):
    def reach(folder, **terminal):
        return _trail(phase, jobs).player(folder, **terminal).press(*keys)

    return reach


def _in_a_land(trail):
    return lambda folder, **terminal: trail().player(folder, **terminal)


def _small_fight(folder, **terminal):
    return Player(folder, **terminal).battle(1, adventure="powder_run")


def _question(folder, **terminal):
    player = _battle("enter")(folder, **terminal)
    while player.shell.pages[-1] is player.page:
        player.press("t", "enter").wait()
    return player


def _after(*jobs, then=None, **options):
    """Each job is the arguments of a `Trail.fight`."""

    def reach(folder, **terminal):
        trail = Trail(1, length="long", **options)
        for job in jobs:
            trail.fight(*job)
        return (then(trail) if then else trail).player(folder, **terminal)

    return reach


def _onward(trail):
    trail.answer(Onward())
    return trail


_MARSHAL_FALLS = (True, (1,), (12,))

SCREENS = {
    "title": (_menu(), "New campaign"),
    "setting out": (_menu("Set up a campaign"), "drafted"),
    "quick battle": (_menu("Set up a battle"), "roll for it"),
    "builder": (_menu("Set up a battle", "Posse"), "Upbringing"),
    "almanac": (_menu("Almanac"), "Almanac"),
    "hall of fame": (_menu("Hall of fame"), "Unlocks"),
    "settings": (_menu("Orders and settings"), "Overwatch"),
    "keys": (_menu("Orders and settings", "Keys"), "Keys in battle"),
    "tutorial": (_menu("Tutorial"), "Short lessons"),
    "lesson": (_menu("Tutorial", "4."), "Lesson 4/6"),
    "deploying": (_battle(), "Enter ride out"),
    "moving": (_battle("enter", "enter", "up", "up"), "Enter move"),
    "aiming": (_battle("enter", "f", rounds=1), "Nix"),
    "actions": (_battle("enter", "enter", "a"), "Overwatch"),
    "question": (_question, "Esc decline"),
    "examine": (_battle("enter", "f", "x", rounds=1), "Initiative"),
    "help": (_battle("?"), "move the cursor"),
    "summary": (_battle(rounds=14), "Replay it"),
    "replay": (_battle("v", "left", "left", rounds=1), "why?"),
    "why": (_battle("v", "home", "f", "enter", "x", rounds=2), "Odds"),
    "luck": (_battle("v", "d", rounds=2), "Hostiles"),
    "job board": (_stop(Phase.BOARD), "take the job"),
    "outfit": (_stop(Phase.OUTFIT), "ride out"),
    "kit": (_stop(Phase.OUTFIT, "i"), "Issued"),
    "setback": (_after((False,), forgiving=True), "Try again"),
    "reckoning": (_stop(Phase.REVIEW), "Reckoning"),
    "spoils": (_stop(Phase.SPOILS), "Spoils"),
    "salvage": (_after((True,), then=_onward), "Pick over the field"),
    "badge": (_after(_MARSHAL_FALLS, _MARSHAL_FALLS, then=_onward, players=2), "Who takes it?"),
    "market": (_stop(Phase.TOWN), "For sale"),
    "recruits": (_stop(Phase.TOWN, "3"), "For hire"),
    "camp": (_stop(Phase.TOWN, "5"), "To build"),
    "trail event": (_stop(Phase.TRAIL), "On the trail"),
    "aftermath": (_stop(Phase.TRAIL, "enter"), "ride on"),
    "draft": (_in_a_land(lambda: Trail(1, length="sundown")), "Who wears the badge?"),
    "small fight": (_small_fight, "Clear the yard"),
    "reward": (_in_a_land(builds.at_reward), "Coin for the job"),
    "new land": (_in_a_land(lands.on_the_road), "Goal:"),
    "map": (_in_a_land(lands.wounded), "f heal"),
    "campfire": (_in_a_land(lands.at_the_campfire), "Train"),
    "boss": (_in_a_land(lambda: lands.at("boss", lands.on_the_road())), "face it"),
    "chronicle": (_stop(Phase.BOARD, "v"), "Chronicle"),
}
"""By name: a function of a folder and `Player`'s options, and some words that it must show."""
