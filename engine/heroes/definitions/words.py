"""The vocabulary that traits, weapons, gear and powers are written in."""

from typing import Annotated, Literal

from engine.kernel.marks import Between, Ref

CloseWeaponId = Annotated[str, Ref("close_weapon")]
CrewTraitId = Annotated[str, Ref("crew_trait")]
GearId = Annotated[str, Ref("gear")]
GearTableId = Annotated[str, Ref("gear_table")]
GunId = Annotated[str, Ref("gun")]
PowerId = Annotated[str, Ref("power")]
RoleId = Annotated[str, Ref("role")]
TerrainId = Annotated[str, Ref("terrain")]
TraitId = Annotated[str, Ref("trait")]

Cells = Annotated[int, Between(0, 48)]
Face = Annotated[int, Between(0, 12)]
Renown = Annotated[int, Between(0, 999)]

Stat = Literal[
    "shoot",
    "shot_at",
    "close",
    "close_against",
    "ties",
    "shot_wound",
    "close_wound",
    "wound_taken",
    "shot_wound_taken",
    "armour",
    "pierce",
    "extra_shock",
    "recovery",
    "rallying",
    "task",
    "smash",
    "break_free",
    "courage",
    "will",
    "die",
    "shoot_die",
    "close_die",
    "enemy_die",
    "close_dice",
    "move",
    "creep",
    "jump",
    "reach",
    "short_range",
    "long_range",
    "night_sight",
    "spotting",
    "reload",
    "runs_dry",
    "wounds",
    "starting_wounds",
    "slots",
    "guns",
]
"""What a boost can change.

shoot: Its rolls to hit with a gun.
shot_at: Rolls to hit it with a gun.
close: Its Close Combat rolls.
close_against: Its opponent's Close Combat rolls.
ties: Whoever has more of this wins a tied Close Combat.
shot_wound: The Wound rolls that its shots cause.
close_wound: The Wound rolls that it causes in Close Combat.
wound_taken: All Wound rolls against it.
shot_wound_taken: Wound rolls against it that come of a shot.
armour: Levels of armour. Each is -1 to Wound rolls against it, and makes swimming harder.
pierce: The levels of armour that its attack ignores.
extra_shock: Shock that its hits add, whatever the Wound roll.
recovery: Its Recovery rolls.
rallying: The Recovery rolls of friends within 12 and in sight. Only the best counts.
task: Its task rolls.
smash: Its rolls to break down doors and walls.
break_free: Its rolls to keep out of goo, or get out.
courage: Its rolls against fear.
will: Its rolls against being mesmerized.
die: The size of its die, in steps: d6, d8, d10, d12.
shoot_die: The size of its die for shooting, in place of any change to `die`.
close_die: The size of its die in Close Combat, in place of any change to `die`.
enemy_die: The size of the die of whoever shoots at it or fights it.
close_dice: Further dice in Close Combat, of which it keeps the best.
move: The cells that it walks or rides in an action.
creep: The cells that it creeps in an action.
jump: The cells that it jumps beyond its run-up.
reach: The cells from which it can start a Close Combat. Only the best counts.
short_range: The short range of its guns.
long_range: The long range of its guns.
night_sight: How far it sees at night.
spotting: How far off it spots whoever is hiding.
reload: The actions that it takes to reload.
runs_dry: The chance in ten that running out of ammunition ends its shooting for the game.
wounds: The Wounds that put it Out of Action.
starting_wounds: The Wounds that it starts each game with.
slots: Places in its crew for a Regular or for Grunts.
guns: The Common guns that it may carry beyond its role's.
"""

Circumstance = Literal[
    "attacking",
    "short_range",
    "in_cover",
    "standing",
    "close_weapon",
    "enemy_close_weapon",
    "enemy_soulless",
    "enemy_big",
    "enemy_has_pet",
]
"""What a boost can depend on. The enemy is the other figure in the shot or the fight.

attacking: It started the Close Combat.
short_range: The shot is at short range.
in_cover: The target of the shot has cover.
standing: It is not prone, so its Recovery roll is against Shock.
close_weapon: It has a Close Combat weapon.
enemy_close_weapon: The enemy has a Close Combat weapon.
enemy_soulless: The enemy is `soulless`.
enemy_big: The enemy is `big`.
enemy_has_pet: The enemy `has_pet`.
"""

Knack = Literal[
    "amphibious",
    "sure_footed",
    "flies",
    "tunnels",
    "phases",
    "mounted",
    "slippery",
    "immovable",
    "soulless",
    "loyal",
    "fearless",
    "steady_shot",
    "steady_fighter",
    "ignores_wounds",
    "never_unarmed",
    "never_outnumbered",
    "sees_creepers",
    "no_guns",
    "needs_no_team",
    "guns_ready",
    "free_burst",
    "must_charge",
    "fearsome",
    "timid",
    "jinxed",
    "off_hand",
    "deadly",
    "entangles",
    "out_of_reach",
    "undying",
    "big",
    "has_pet",
    "spoils",
    "jams_comms",
    "spots",
]
"""What `grants` can give a figure.

amphibious: Water does not slow it, and it never rolls to swim.
sure_footed: Difficult ground and low obstacles do not slow it.
flies: It can move over everything, and lands between moves.
tunnels: Unless it has a prop, it moves under everything, and is safe until it does anything else.
phases: It can move through walls.
mounted: It starts the game on a mount.
slippery: Enemies do not stop its move or hold it in Close Combat.
immovable: Losing a Close Combat never moves it.
soulless: It never has Shock.
loyal: While a friend is on the board, it neither routs nor leaves.
fearless: The `fearsome` do not daunt it, and only one of its Shock counts against it.
steady_shot: Its Shock and Wounds do not count when it shoots.
steady_fighter: Its Shock and Wounds do not count in Close Combat.
ignores_wounds: Its Wounds do not count against its moves, attacks or Recovery.
never_unarmed: It fights as well with no weapon.
never_outnumbered: It fights several as well as one.
sees_creepers: Creeping is no help against its shots.
no_guns: It cannot shoot.
needs_no_team: It carries a Team weapon alone, and need not set it up.
guns_ready: All its guns are in hand at once.
free_burst: A Burst does not empty its gun.
must_charge: If one move reaches an enemy, it must charge.
fearsome: An enemy needs 5+ to attack it in Close Combat, until it has passed once.
timid: It needs 5+ to start a Close Combat.
jinxed: Each enemy may reroll a die against it, once a turn.
off_hand: In Close Combat it rolls a second, smaller die, which can only ward off harm.
deadly: Winning a Close Combat with a natural 10 or more puts the loser Out of Action.
entangles: In Close Combat, it makes Helpless instead of putting Out of Action.
out_of_reach: Losing a Close Combat that it started from a distance does it no harm.
undying: An Out of Action result only wounds it.
big: It is larger than a person.
has_pet: It has a pet, for the boosts that ask.
spoils: This entry is lost on a natural 1 in Close Combat.
jams_comms: While it is on the board, enemy crews are dealt no extra card.
spots: Its side can aim grenades and other `lobbed` guns at whatever it sees.
"""

Trigger = Literal[
    "never",
    "used",
    "mustered",
    "deployed",
    "turn_end",
    "shot_missed",
    "shot_hit",
    "emptied",
    "shocked",
    "harmed",
    "felled",
    "wounded",
    "felling",
    "drew_blood",
    "slew",
    "shook",
    "held_off",
    "fought",
    "flew",
    "phased",
]
"""When an entry's effects happen. The target is the other figure, if there is one.

never: It has no effects.
used: Its player chooses to, in its activation.
mustered: Before anyone is placed.
deployed: Once everyone is placed.
turn_end: At the end of each turn.
shot_missed: A shot at it has missed.
shot_hit: A shot is about to hit it.
emptied: It is about to run out of ammunition on a bad roll.
shocked: It is about to take a Shock result.
harmed: It is about to take a Wound or an Out of Action result.
felled: It is about to take an Out of Action result that a Wound would be better than.
wounded: It has taken a Wound.
felling: It is about to deal such an Out of Action result in Close Combat.
drew_blood: It has dealt a Wound or worse in Close Combat.
slew: It has put an enemy Out of Action in Close Combat.
shook: Its attack in Close Combat has dealt only Shock.
held_off: It has won a Close Combat that an enemy started.
fought: It has made an attack in Close Combat.
flew: It has made a move that it could not have walked.
phased: It has moved through a wall.
"""

RollKind = Literal["shoot", "close", "recovery", "task", "wound", "other", "shot_at"]
"""The dice that a reroll is good for.

shoot: Its rolls to hit.
close: Its Close Combat rolls.
recovery: Its Recovery rolls.
task: Its task rolls.
wound: The Wound rolls that it causes.
other: Its other rolls, such as for a jump or a power.
shot_at: An enemy's roll to hit it.
"""

Period = Literal["turn", "game"]
"""How long it is until uses come back."""
TraitKind = Literal["common", "leader", "monster", "negative"]
"""Which list a trait is on."""
Slot = Literal["leader", "specialist", "regular", "grunts", "legend", "none"]
"""The place that a role takes in a crew. With `none`, it only joins in the course of a game."""
WeaponClass = Literal["pistol", "rifle", "grenade", "specialist", "team", "close", "innate"]
"""What decides who may carry a weapon. An `innate` one comes with a trait, gear or a power."""
Path = Literal["none", "light", "void"]
"""A school of psionics."""
