"""A small pack of statuses and counters, for scenes."""

from engine.frontier import events as ev
from engine.frontier.rulebook import RULEBOOK
from tests.support.script import Scripted

PACK = """
[status.burning]
name = "Burning"
text = "A Wound for each stack as the Round ends."
mark = "^"
colour = "#ff8700"
most = 3
fades = 1
abilities = ["burn"]

[ability.burn]
name = "Burn"
when = "round_end"
effects = [{ do = "wound", per = { status = "burning" } }]

[status.marked]
name = "Marked"
mark = "!"
colour = "#ff5f5f"
lasts = "round"
against = ["easy_mark"]

[ability.easy_mark]
name = "Easy Mark"
when = "always"
effects = [{ do = "boost", stat = "aim", by = 2 }]

[counter.heat]
name = "Heat"
most = 5

[counter.notches]
on = "figure"

[weapon.salt_gun]
name = "Salt Gun"
max_range = 9
dice = 1

[[weapon.salt_gun.triggers]]
at_most = 3
effects = [
    { do = "wound", who = "target", per = { of = "wounds", who = "target" } },
    { do = "inflict", who = "target", status = "burning" },
]
"""


def inflict(status, amount=1):
    return f'{{ do = "inflict", who = "target", status = "{status}", amount = {amount} }}'


BURN = inflict("burning")


def bearing(scene, figure, status, stacks=1, by=""):
    """A scene like this one, in which a figure has a status."""
    gained = ev.StatusChanged(figure, status, stacks, "", by)
    return Scripted(RULEBOOK, RULEBOOK.apply(scene.battle, gained))
