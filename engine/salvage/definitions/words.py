"""The words that entries are composed from, and the ids that tie them together."""

from typing import Annotated, Literal

from engine.kernel.marks import Between, Ref

AttributeId = Annotated[str, Ref("attribute")]
BackgroundId = Annotated[str, Ref("background")]
ConditionId = Annotated[str, Ref("condition")]
CreatureId = Annotated[str, Ref("creature")]
GearId = Annotated[str, Ref("gear")]
InjuryId = Annotated[str, Ref("injury")]
PowerId = Annotated[str, Ref("power")]
SoldierId = Annotated[str, Ref("soldier")]
TableId = Annotated[str, Ref("table")]
TerrainId = Annotated[str, Ref("terrain")]
TwistId = Annotated[str, Ref("twist")]

Credits = Annotated[int, Between(0, 9999)]
Inches = Annotated[int, Between(0, 60)]
TargetNumber = Annotated[int, Between(1, 40)]

Stat = Literal["move", "fight", "shoot", "armour", "will", "health"]
"""One of a figure's six stats."""

Boosted = Literal[
    "move",
    "fight",
    "shoot",
    "armour",
    "will",
    "health",
    "damage",
    "actions",
    "followers",
    "stun_threshold",
    "forcing_range",
]
"""What a boost changes: a stat (`health` is what a figure starts with), the `damage` that it deals,
the `actions` of its activation, the `followers` who may act in an officer's phase, the damage that
stuns it, or how far off it can force combat, which uses up the gear that gives it."""

Circumstance = Literal[
    "melee",
    "charging",
    "shooting",
    "shot_at",
    "gunfire",
    "small_arms",
    "firearm",
    "blast",
    "main_gun",
    "hand_weapon",
    "stat_roll",
    "unlocking_data",
    "unlocking_physical",
    "swimming",
    "harnessed",
]
"""When a boost holds. In `melee`, perhaps `charging` into it in this activation; when `shooting`
or `shot_at`; if the weapon is `gunfire` (a pistol, carbine, shotgun or rapid-fire), `small_arms`
(the first three), any `firearm`, a grenade's `blast`, a `hand_weapon`, or the
`main_gun` (the bulkiest of its plain small arms); in any `stat_roll`, or one for `unlocking_data`,
`unlocking_physical` or `swimming`; or if the figure is `harnessed`."""

Grant = Literal[
    "amphibious",
    "animal",
    "aquatic",
    "bounty",
    "bribe",
    "burrowing",
    "controlled",
    "counting_coup",
    "double_damage",
    "ensnare",
    "expert_climber",
    "filter_mask",
    "flying",
    "fortune",
    "guided",
    "harnessed",
    "hatred_of_gunfire",
    "hotshift",
    "immune_to_criticals",
    "immune_to_toxin",
    "inert",
    "large",
    "lava_splash",
    "lavaproof",
    "levitate",
    "light_armour_clear",
    "multiple_shots",
    "never_stunned",
    "never_wounded",
    "one_handed",
    "overcharge",
    "pack_hunter",
    "pistol_belt",
    "possess",
    "relay",
    "robot",
    "safe_fall",
    "scrambler",
    "spare_magazine",
    "stalled",
    "surprise_shot",
    "toxic",
    "trance",
    "unaggressive",
    "unbreakable_blade",
    "unseen_afar",
    "weapon_cage",
]
"""A rule that a figure follows. Most are the attribute of that name. Of the rest: `bribe` voids a
soldier's shot and `fortune` rerolls a die, once each; a `controlled` figure fights for whoever made
it so, and a `guided` one can act in their phase; `harnessed` carries heavy guns at full Move;
`hotshift` fires small arms at two targets and ruins them; an `inert` thing never acts or engages;
`lavaproof` takes no harm from lava; with `light_armour_clear`, light armour does not interfere with
powers; `one_handed` bars weapons of two slots; `overcharge` trades 1 Shoot for 2 damage;
`pistol_belt` holds two pistols and spares one a jam, as `spare_magazine` does any gun; powers can
be used from a `relay`; `scrambler` shuts down a beaten robot; a `stalled` figure has no actions; in
a `trance`, any power can be tried before the game; `unbreakable_blade` and `weapon_cage` make a
hand weapon, or the bulkiest weapon, indestructible; and `unseen_afar` hides it beyond 12."""

GearType = Literal[
    "knife",
    "hand_weapon",
    "pistol",
    "carbine",
    "shotgun",
    "rapid_fire",
    "grenades",
    "grenade_launcher",
    "flamethrower",
    "light_armour",
    "heavy_armour",
    "combat_armour",
    "shield",
    "deck",
    "picks",
    "medic_kit",
    "other",
]
"""A class of gear. A soldier's find replaces the kit of its class, and needs some to replace."""

Mark = Literal[
    "self",
    "friend",
    "enemy",
    "crew",
    "creature",
    "soldier",
    "robot",
    "animal",
    "large",
    "engaged",
    "in_my_combat",
    "waiting",
    "masked",
    "carrying",
    "data",
    "physical",
    "locked",
    "combat_armour",
    "hand_weapon",
    "small_arms",
    "deck",
]
"""What can be true of a figure, as another sees it: the user it`self`, a `friend` or an `enemy`;
in a `crew`, an uncontrolled `creature`, or a crew's `soldier`; a `robot`, an `animal` or `large`;
`engaged`, or `in_my_combat`; still `waiting` to activate; `masked` against gas; `carrying` loot;
or having `combat_armour`, a `hand_weapon`, standard `small_arms` or a `deck`. Loot, and whoever
carries it, is `data` or `physical`, and may be `locked`."""

Marks = Annotated[tuple[Mark, ...], Between(0, 8)]

LootKind = Literal["data", "physical"]
"""A kind of loot token."""

SMALL_ARMS = ("pistol", "carbine", "shotgun")
GUNS = (*SMALL_ARMS, "rapid_fire")
FIREARMS = (*GUNS, "grenade_launcher", "flamethrower")
SUITS = ("light_armour", "heavy_armour", "combat_armour")
