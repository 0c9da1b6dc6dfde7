"""Hexwar's rules by the ids that events give them, each with a line for "Why?"."""

from tui.hexwar import cards
from tui.skirmish.view import Named

RULES = {
    "shot": Named("shot", "It hits on a d10 at or under Ballistic Skill, as modified."),
    "melee": Named("melee", "It hits on 5 or less, moved by the gap in Melee Skill; always on 1."),
    "save": Named("save", "Armour less Weapon Power, and never under 1. A failure is one wound."),
    "friendly_fire": Named("Friendly Fire", "Half of all misses hit a friend who is in the way."),
    "overwatch": Named(
        "Overwatch", "One shot at -1, at the first enemy to move in sight and range."
    ),
    "ballistic_skill": Named("Ballistic"),
    "melee_skill": Named("Melee"),
    "enemy_melee_skill": Named("their Melee"),
    "armour": Named("Armour"),
    "weapon_power": Named("Power"),
    "close_range": Named("close range", "Within a quarter of Weapon Range."),
    "long_range": Named("long range", "Beyond three quarters of Weapon Range."),
    "taking_cover": Named("taking cover", "The target is next to its cover, or in it."),
    "unit_shield": Named("Unit Shield", "-1 for each unit in the way, of either side."),
    "into_melee": Named("into melee", "The target is engaged with a friend, whom any miss hits."),
    "indirect_fire": Named("unseen", "An indirect weapon fires blind at -2, and ignores cover."),
    "piling_on": Named("Piling On", "+1 for each other friend engaged with the target."),
    "wound": Named("a hit wounds"),
    "manoeuvre": Named("Manoeuvre"),
    "annihilation": Named("no enemy is left"),
    "points": Named("it is settled on points"),
    "escaped": Named("away"),
    "time": Named("time is up"),
}

TERMS = {
    "♥♥·": "The Health that it has left, and a wound.",
    "locked": "It is next to an enemy, and so locked in melee.",
    "watch": "It is on Overwatch.",
    "done": "It has acted in this phase.",
    "tokens": "What a unit costs. A side's tokens are those of its units that are left.",
    "1-5 [3]": "In the log, the faces of a d10 that would pass, and the one that came up.",
    **cards.MEANINGS,
}
