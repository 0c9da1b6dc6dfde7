"""Putting the tactician into a Scene."""

from engine.frontier.tactician.bot import Tactician
from engine.kernel.dice import Stream
from engine.kernel.game import Game, keyed_dice

KEY = b"tactics"


def hint(scene):
    """What a fresh tactician would answer, which must be legal."""
    decision = scene.decision
    answer = Tactician(Stream(KEY, "bot")).choose(scene.game.view(decision.seat))
    assert decision.refusal(answer) is None
    return answer


def play_until(scene, done):
    """Let the tactician play a scene with real dice. Gives the battle as it then stands."""
    game = Game(scene.game.rules, scene.game.start, keyed_dice(KEY))
    bot = Tactician(Stream(KEY, "bot"))
    game.begin()
    while game.decision and not done(game.state):
        seat = game.decision.seat
        game.answer(seat, bot.choose(game.view(seat)))
    return game.state


def after_turn(scene):
    """The battle at the first decision of Round 2."""
    return play_until(scene, lambda battle: battle.round > 1)


def at_the_end(scene):
    return play_until(scene, lambda battle: False)


def adventure(*stages, rounds=6):
    """TOML for the scene's adventure, given the goals of each Stage."""
    return '[adventure.scene]\nname = "Scene"\n' + "".join(
        f"""
        [[adventure.scene.stages]]
        name = "Scene"
        rounds = {rounds}
        camp = {{ x = 0, y = 0, width = 6, height = 4 }}
        lairs = [{{ x = 0, y = 0, width = 36, height = 36 }}]
        goals = [{goals}]
        """
        for goals in stages
    )


def goal(kind, **keys):
    listed = "".join(f", {key} = {value}" for key, value in keys.items())
    return f'{{ goal = "{kind}", text = "Do it"{listed} }}'


def zone(x, y, width=1, height=1):
    return f"{{ x = {x}, y = {y}, width = {width}, height = {height} }}"


QUIET = adventure(goal("survive", round=6))
"""An adventure that pulls nobody anywhere."""
