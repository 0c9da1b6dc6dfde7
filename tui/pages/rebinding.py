"""The page on which a battle's keys are changed."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from tui.toolkit import keys
from tui.toolkit.menu import Item, Menu
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span, line


class Rebinding(Menu):
    title = "Keys in battle"
    width = 76

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._action: str | None = None
        """The one whose new key is awaited."""

    def items(self) -> Sequence[Item]:
        about = ["A key that is in use changes places with this one."]
        rows = (
            Item(
                line(
                    Span(f"{'...' if action == self._action else keys.key_for(action):10}", "key"),
                    keys.BATTLE[action].meaning,
                ),
                partial(setattr, self, "_action", action),
                about=about,
            )
            for action in keys.rebindable()
        )
        return [*rows, Item("Put them all back", partial(self._use, {}))]

    def hints(self) -> Sequence[tuple[str, str]]:
        return (
            [("Any key", "becomes its key"), ("Esc", "cancel")] if self._action else super().hints()
        )

    @property
    def takes_text(self) -> bool:
        """Letters arrive as typed, so that one of any layout can be made a key."""
        return self._action is not None

    def press(self, key: str) -> None:
        action, self._action = self._action, None
        if action is None:
            super().press(key)
        elif key not in keys.BACK:
            self.notice = keys.reserved(key) or ""
            if not self.notice:
                self._use(keys.rebound(self.shell.settings.keys, action, key))

    def _use(self, changed: dict[str, str]) -> None:
        self.notice = self.shell.change_settings(evolve(self.shell.settings, keys=changed)) or ""
