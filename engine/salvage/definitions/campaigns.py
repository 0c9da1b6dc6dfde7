"""The content of a campaign: survival, experience, loot and the ship (Campaigns)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Amount, Between, Ref
from engine.salvage.definitions.words import ConditionId, Credits, SoldierId, Stat
from engine.skirmish.campaign import state as shared
from engine.skirmish.definitions import Entry

LootTableId = Annotated[str, Ref("loot_table")]
UpgradeId = Annotated[str, Ref("upgrade")]
_Face = Annotated[int, Between(1, 20)]
_Experience = Annotated[int, Between(0, 999)]

Fate = Literal["dead", "injury", "badly_wounded", "close_call", "recovered"]
"""What becomes of a figure that went down.

dead: It is struck off, with its gear.
injury: An officer rolls for a lasting injury.
badly_wounded: It starts the next game on half its Health, unless it is an officer and is treated.
close_call: It loses the gear that it had found.
recovered: Nothing.
"""

Prize = Literal[
    "credits",
    "trade_goods",
    "information",
    "secret",
    "advanced_weapon",
    "technology_1",
    "technology_2",
    "artefact",
]
"""What loot turns out to be.

credits: Money.
trade_goods: Something to sell.
information: Something to sell, or to trade for experience.
secret: Something to sell, or to spend on making the central token any gear at all.
advanced_weapon: A roll among the gear of that `table`.
technology_1: A roll among the gear of that `table`.
technology_2: A roll among the gear of that `table`.
artefact: A roll among the gear of that `table`.
"""

Improvement = Literal["activation", "stat", "power"]
"""What a level can give: a lower `activation` number, 1 more of a `stat`, or a new `power`."""


@frozen(kw_only=True)
class SurvivalRow:
    """A row of a survival table."""

    up_to: _Face
    """The highest roll that gives it. The last row takes anything higher."""
    fate: Fate
    """What it gives."""


@frozen(kw_only=True)
class LootRow:
    """A row of a loot table."""

    up_to: _Face
    """The highest roll that gives it. The last row takes anything higher."""
    gives: Prize
    """What is found."""
    worth: Annotated[int, Between(0, 999)] = 0
    """In credits, unless it is gear."""
    times_d20: bool = False
    """Whether that is multiplied by a d20."""


@frozen(kw_only=True)
class LootTable(Entry):
    """What a secured token is worth, on a d20."""

    rows: Annotated[tuple[LootRow, ...], Between(1, 20)]
    """From the lowest roll up."""


@frozen(kw_only=True)
class Upgrade(Entry):
    """An improvement to the ship."""

    cost: Credits
    """Its price."""
    most: Annotated[int, Between(0, 4)] = 1
    """How often it can be bought."""
    aid: ConditionId | None = None
    """A condition whose tweaks help one officer, with one roll for a power outside a game."""
    second_opinion: bool = False
    """Whether a crew with a medic may reroll one soldier's survival after each game."""
    upkeep_uses: Annotated[int, Between(0, 3)] = 0
    """How many more uses there are of a power whose service is `upkeep`, when it works."""
    goods_percent: Annotated[int, Between(0, 100)] = 0
    """What it adds to the price of Trade Goods."""
    specialists: Annotated[int, Between(0, 4)] = 0
    """How many more specialists the crew may have."""
    issues: ConditionId | None = None
    """What one soldier with plain small arms may have in its slot, for each game."""


@frozen(kw_only=True)
class Lesson:
    """What one kind of deed teaches."""

    each: _Experience
    """The experience for each time."""
    most: _Experience = 999
    """The most that it gives in a game."""


_Survival = Annotated[tuple[SurvivalRow, ...], Between(1, 20)]
_Choices = Annotated[tuple[Improvement, ...], Between(1, 3)]


@frozen(kw_only=True)
class Circuit(shared.Circuit):
    """A campaign: how long it is, and its tables."""

    soldier_survival: _Survival
    """The d20 table for a soldier who went down."""
    officer_survival: _Survival
    """And for an officer. A captain may add 1."""
    treatment: Credits
    """What it costs to treat a badly wounded officer."""
    treatment_with_medic: Credits
    """What that costs if the crew has a medic."""
    medic_discount: Credits = 0
    """What a medic takes off the fee for an injury."""
    experience: Mapping[Literal["played", "loss", "unlock", "power", "rival", "creature"], Lesson]
    """For having `played`, for any `loss` of its own, and for each `unlock`, `power` that worked,
    and `rival` or `creature` put down."""
    most_experience: _Experience
    """What one game can give in all."""
    information: _Experience
    """What Information can be traded for."""
    level_cost: Annotated[int, Between(10, 999)]
    """The experience that a level takes."""
    levels: Annotated[tuple[_Choices, ...], Between(10, 10)]
    """What a new level may give, by its last digit, from 0 to 9."""
    best_stats: Mapping[Stat, Annotated[int, Between(0, 40)]]
    """The stats that a level can raise, and how far."""
    data_loot: LootTableId
    """What a data token is rolled on."""
    physical_loot: LootTableId
    """What a physical token is rolled on."""
    haggle_percent: Annotated[int, Between(0, 100)] = 0
    """What a power whose service is `haggle` adds to one sale."""
    stand_ins: Annotated[tuple[SoldierId, ...], Between(1, 4)]
    """Who can take the place of a soldier whose upkeep is unpaid. They must need none."""
    promotion_level: Annotated[int, Between(0, 99)]
    """The level that a first mate needs, to take a dead captain's place."""
    promotion_bonus: Amount
    """The levels that it then gains."""
