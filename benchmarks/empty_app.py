"""The floor for any Textual program: an app that changes one character on each key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class EmptyApp(App[None]):
    CSS = "#count { width: 1; height: 1; }"
    _presses = 0

    def compose(self) -> ComposeResult:
        self._count = Static("0", id="count")
        yield self._count
        yield Static("ready")

    def on_key(self) -> None:
        self._presses += 1
        self._count.update(str(self._presses % 10), layout=False)


if __name__ == "__main__":
    EmptyApp().run()
