"""One Pioneer against one lone Hostile, with dice that need no script."""

from engine.frontier.answers import Attack
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.state import Phase
from engine.kernel.walking import walk
from tests.support.scene import Scene, hostile, pioneer

KIT = """
weapon.popgun = { name = "Popgun", max_range = 36, dice = 1, armor_piercing = 3 }
weapon.cannon = { name = "Cannon", max_range = 36, dice = 1, lethal = 12 }

[weapon.ram]
name = "Ram"
max_range = 36
dice = 1
triggers = [{ at_most = 12, effects = [{ do = "push", who = "target", distance = 2 }] }]

[weapon.flash]
name = "Flash"
max_range = 36
dice = 1
triggers = [{ at_most = 12, effects = [{ do = "grant", who = "target", trait = "dazed" }] }]
"""


class Duel(Scene):
    """`A` faces `h`, of this sheet, on ground four rows deep. Attacks hit and dodges fail."""

    def __init__(self, row, entry, **more):
        cast = {"A": gunhand(), "h": hostile(entry, part="loner")}
        rows = " ".join([row, *["." * len(row)] * 3])
        super().__init__(rows, toml=KIT, **(cast | more))

    def _dice(self, throw, thrown):
        return ({"aim": 5, "fight": 5, "dodge": 12}.get(throw.purpose, 1),) * throw.dice

    def reach_next_turn(self):
        """Take the first choice of each question, until `A` can attack in Round 2."""
        while self.battle.round < 2 or Attack not in {v.kind for v in self.decision.verbs()}:
            self.play(self.decision.options(self.decision.verbs()[0])[0])

    def stat(self, name):
        return total(modifiers(self.battle, self["h"], name, self["A"]))


def gunhand(**more):
    return pioneer("popgun", "cannon", "ram", "flash", **({"health": 30} | more))


def round_ends(row, entry, **more):
    scene = Duel(row, entry, battle={"phase": Phase.END, "turn": None}, **more)
    return scene, scene.play()


def does(entry, kind):
    return any(isinstance(value, kind) for _, value, _ in walk(entry))
