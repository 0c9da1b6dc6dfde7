"""Setting up a campaign between forces."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from tui.menus.launch import start_campaign
from tui.pages.setup_rows import cycling_row
from tui.skirmish.campaign.campaign_text import entry_card
from tui.skirmish.forms import Form
from tui.skirmish.setup_page import BattleSetupPage
from tui.toolkit.menu import Item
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
        use_length = partial(setattr, self, "_length")
        circuits = [self._content.campaign[self._length]] if self._length else []
        return [
            Item("Set out", self._fight, about=["Begin the campaign."]),
            Item("The campaign"),
            *(
                cycling_row(
                    "Length", self._lengths, self._length, use_length, entry_card(e), e.name
                )
                for e in circuits
            ),
            cycling_row(
                "Scenarios",
                (False, True),
                self._choosing,
                partial(setattr, self, "_choosing"),
                ["Either way, none comes again until all have been played."],
                "chosen" if self._choosing else "rolled",
            ),
            *self._size_items(),
            self._seed.item("The same seed gives the same dice."),
            *self._optional_items(),
            Item("Who fights"),
            *self._side_items(),
            *self._picker.forget_rows(),
        ]

    def _fight(self) -> None:
        battle = self._options
        options = CampaignOptions(
            self._seed.pick(),
            battle.players,
            self._length,
            forces=self._asked_forces(),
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
