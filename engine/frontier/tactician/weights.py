"""What the tactician cares about. The unit is one Wound on a Hostile."""

# Harm. A Nix counts on top of its Wounds, which is what concentrates fire.
HOSTILE_WOUND = 1.0
HOSTILE_NIX = 1.5
PIONEER_WOUND = 2.0
PIONEER_NIX = 4.0
FAMILIAR_SHARE = 0.5
PRECIOUS_SHARE = 2.5
"""For a ward, or an ally that a goal names."""
MENACE_SHARE = 1.5
"""What harm counts for on a Hostile that is near something precious, or carries a load."""
MENACING_RANGE = 6
SIEGE_RANGE = 14
"""How near it counts as a menace, if its priority is something precious."""
LONER_SHARE = 1.5
"""What harm counts for on a lone Hostile, who never returns and may get away."""
STUN = 1.5
REPRIEVE = 0.2
"""The chance that healing a figure on its last Health saves it."""
DISTANT_SHARE = 0.7
"""What harm counts for on a Hostile that is too far off to be provoked."""

# Goals.
OBJECTIVE = 12.0
"""Activating or destroying a prop that a goal names."""
QUARRY = 3.0
"""What a Nix gains when a goal counts it."""
QUARRY_WOUND = 0.8
"""What each Wound gains on the quarry of a hunt, who is seldom Nixed by one attack."""
ESCAPE = 30.0
DEFEAT = 100.0

# The pull of an assignment, for each Move that is still to be made.
STROLL = 0.3
HURRY = 1.1
"""Added for each Move beyond `EASY_PACE` a Round."""
DASH = 4.0
"""Added again for each Move beyond `HARD_PACE` a Round."""
EASY_PACE = 1.6
HARD_PACE = 2.3
ESCORT_SHARE = 0.7
"""The pull on those who go along with whoever has the assignment."""

# Danger.
PROVOKING = 0.45
"""For each Hostile stirred up, even if it cannot attack yet."""
NEXT_TURN_SHARE = 0.7
"""A Hostile's own turn counts for less than its Reaction, since it may be Nixed first."""
NEXT_ROUND_SHARE = 0.55
"""Less again, if that turn is not in this Round."""
DIVERTED_SHARE = 0.2
"""Its turn counts for less if it is going for something else."""
SCREENED_SHARE = 0.3
"""Its turn counts for less again if a friend is nearer to it."""
BLIND_SHARE = 0.4
"""The chance that a Hostile which cannot see a Pioneer finds a shot by moving."""
STUNNED_SHARE = 0.5
ROUGH_GOING = 0.6
SHELL_SHARE = 0.3
"""A marked cell can often be left before its Blast."""
BURST_SHARE = 0.3
"""The chance that a Hostile which explodes when Nixed does so before a Pioneer next acts."""
PULSE_SHARE = 0.6
"""The chance that a figure is still there when its ability comes round."""
AURA_SHARE = 0.3

# Things that are kept for later.
ACTION = 1.2
MOXIE = 0.9
FRAK = 1.8
"""While it can still heal a Wound between Stages."""
LAST_FRAK = 0.4
ITEM = 0.4
OVERWATCH = 0.6
RELOAD = 0.8
BOOST = 0.2
"""For one point of a stat, or a trait, for a Round, when no more is known."""
STACKED_SHARE = 0.3
"""For a boost on top of one like it."""
SUPPRESSION = 0.8
SCREEN = 0.5
"""For each enemy that can no longer pick a figure out, or each Hostile blinded by smoke."""
TRAP = 0.4
"""The chance that a Hostile which is closing in walks into a hazard laid for it."""
HEAD_START = 0.7
"""For each side that is overtaken in initiative."""
ALLY = 3.0
SHOVE = 0.3
"""For moving a Hostile against its will."""

# Guesses about what comes next.
EARNING_SHARE = 0.5
"""Moxie is earned once for each reason, however many attacks give that reason."""
REPEAT_SHARE = 0.75
"""A second try is worth less, since the first may have done the job."""
LINGER_SHARE = 0.4
"""The chance that a Hostile which has yet to act is still there at Kaboom."""
STRIKE_FIRST = 0.05
"""Acting before moving wins a tie, because the Move can then answer the dice."""
PASSED_CHECK = 2.0
"""For a check of which nothing more is known."""
