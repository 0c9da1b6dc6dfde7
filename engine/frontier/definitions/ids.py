"""References from one entry to another, which the pack checker follows."""

from typing import Annotated

from engine.kernel.marks import Between, Ref

AbilityId = Annotated[str, Ref("ability")]
AdventureId = Annotated[str, Ref("adventure")]
BackstoryId = Annotated[str, Ref("backstory")]
BargainId = Annotated[str, Ref("bargain")]
ComplicationId = Annotated[str, Ref("complication")]
CounterId = Annotated[str, Ref("counter")]
DeputyId = Annotated[str, Ref("deputy")]
FamiliarId = Annotated[str, Ref("familiar")]
GearId = Annotated[str, Ref("gear")]
HostileId = Annotated[str, Ref("hostile")]
ImprovementId = Annotated[str, Ref("improvement")]
InjuryId = Annotated[str, Ref("injury")]
KeepsakeId = Annotated[str, Ref("keepsake")]
LandId = Annotated[str, Ref("land")]
LevelId = Annotated[str, Ref("level")]
MarshalId = Annotated[str, Ref("marshal")]
PerkId = Annotated[str, Ref("perk")]
PropId = Annotated[str, Ref("prop")]
QuirkId = Annotated[str, Ref("quirk")]
SettingId = Annotated[str, Ref("setting")]
StartingKitId = Annotated[str, Ref("starting_kit")]
TalentId = Annotated[str, Ref("talent")]
StatusId = Annotated[str, Ref("status")]
TerrainId = Annotated[str, Ref("terrain")]
TrailEventId = Annotated[str, Ref("trail_event")]
TrailId = Annotated[str, Ref("trail")]
TrainingId = Annotated[str, Ref("training")]
UnlockId = Annotated[str, Ref("unlock")]
WeaponId = Annotated[str, Ref("weapon")]

Abilities = Annotated[tuple[AbilityId, ...], Between(0, 24)]
