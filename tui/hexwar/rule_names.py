"""Hexwar's rules by the ids that events give them, each with a line for "Why?"."""

from tui.skirmish.view import Named

RULES = {
    "shot": Named("shot", "It hits on a d10 at or under Ballistic Skill, as modified."),
    "melee": Named("melee", "It hits on 5 or less, moved by the gap in Melee Skill; always on 1."),
    "save": Named("save", "Armour less Weapon Power, and never under 1. A failure is one wound."),
    "friendly_fire": Named("Friendly Fire", "Half of all misses hit a friend who is in the way."),
    "overwatch": Named(
        "Overwatch", "One shot at -1, at the first enemy to move in sight and range."
    ),
    "ballistic_skill": Named("BS"),
    "melee_skill": Named("MS"),
    "enemy_melee_skill": Named("their MS"),
    "armour": Named("Armour"),
    "weapon_power": Named("WP"),
    "close_range": Named("close range", "Within a quarter of Weapon Range."),
    "long_range": Named("long range", "Beyond three quarters of Weapon Range."),
    "taking_cover": Named("taking cover", "The target is next to its cover, or in it."),
    "unit_shield": Named("Unit Shield", "-1 for each unit in the way, of either side."),
    "into_melee": Named("into melee", "The target is engaged with a friend, whom any miss hits."),
    "indirect_fire": Named("unseen", "An indirect weapon fires blind at -2, and ignores cover."),
    "piling_on": Named("Piling On", "+1 for each other friend engaged with the target."),
    "wound": Named("then wound"),
    "manoeuvre": Named("Manoeuvre"),
    "annihilation": Named("no enemy is left"),
    "time": Named("time is up"),
}
