"""References from one entry to another, which the pack checker follows."""

from typing import Annotated

from engine.kernel.schema import Ref

AbilityId = Annotated[str, Ref("ability")]
AdventureId = Annotated[str, Ref("adventure")]
ComplicationId = Annotated[str, Ref("complication")]
DeputyId = Annotated[str, Ref("deputy")]
FamiliarId = Annotated[str, Ref("familiar")]
GearId = Annotated[str, Ref("gear")]
HostileId = Annotated[str, Ref("hostile")]
PerkId = Annotated[str, Ref("perk")]
PropId = Annotated[str, Ref("prop")]
SettingId = Annotated[str, Ref("setting")]
TerrainId = Annotated[str, Ref("terrain")]
TrainingId = Annotated[str, Ref("training")]
WeaponId = Annotated[str, Ref("weapon")]
