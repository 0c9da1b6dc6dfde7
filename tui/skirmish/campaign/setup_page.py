"""Setting up a campaign between forces."""

from collections.abc import Sequence
from typing import Any

from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from saves.games.session import fresh_seed
from tui.menus.launch import start_campaign
from tui.skirmish.campaign.campaign_text import entry_card
from tui.skirmish.force_picker import ROLL
from tui.skirmish.forms import Form
from tui.skirmish.setup_page import BattleSetupPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell


class CampaignSetupPage(BattleSetupPage):
    title = "Set up a campaign"

    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        super().__init__(shell, form, content)
        self._rules = form.rulebook.campaign()
        self._lengths = self._rules.lengths(content)
        self._length = next(reversed(self._lengths), None)
        self._choosing = False

    def items(self) -> Sequence[Item]:
        def lengthen(by: int) -> None:
            self._length = cycled(self._lengths, self._length, by)

        def toggle(_: int) -> None:
            self._choosing = not self._choosing

        seed = ROLL if self._seed is None else str(self._seed)
        circuits = [self._content.campaign[self._length]] if self._length else []
        return [
            Item("Set out", self._fight, about=["Begin the campaign."]),
            Item("The campaign"),
            *(Item("Length", adjust=lengthen, value=e.name, about=entry_card(e)) for e in circuits),
            Item(
                "Scenarios",
                adjust=toggle,
                value="chosen" if self._choosing else "rolled",
                about=["Either way, none comes again until all have been played."],
            ),
            *self._size_items(),
            Item("Seed", self._ask_seed, value=seed, about=["The same seed gives the same dice."]),
            *self._optional_items(),
            Item("Who fights"),
            *self._side_items(),
            *self._picker.tidying(),
        ]

    def _fight(self) -> None:
        battle = self._options
        options = CampaignOptions(
            fresh_seed() if self._seed is None else self._seed,
            battle.players,
            self._length,
            forces=tuple(self._forces[: battle.sides]),
            sides=battle.sides,
            size=battle.size,
            against=battle.against,
            optional=battle.optional,
            choosing=self._choosing,
        )
        try:
            self._rules.arrange(self._content, options)
        except RefusedError as refusal:
            self.notice = str(refusal)
        else:
            self.close()
            start_campaign(self.shell, self._form.rulebook, options)
