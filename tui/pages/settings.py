"""The page of standing orders and settings."""

from collections.abc import Sequence
from typing import Any, get_args

from attrs import evolve

from content.files import BadFileError
from engine.kernel.standing import Mode, StandingOrder
from saves.player import tutorial_progress
from saves.player.settings import AUTOMATIC, Glyphs, Settings, Speed
from tui.pages.rebinding import Rebinding
from tui.presenting.battle import Presenter, Topic
from tui.toolkit.menu import Item, Menu, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span

_THRESHOLD_STEP = 5
_GLYPHS = get_args(Glyphs)
_MEANINGS = {
    Mode.ASK: "You are asked at every chance.",
    Mode.WHEN_IT_MATTERS: "You are asked only if the line below holds.",
    Mode.AUTOMATIC: "It is done for you if the line below holds.",
    Mode.NEVER: "It is always declined.",
}


class SettingsPage(Menu):
    title = "Standing orders and settings"
    about_rows = 3

    def __init__(self, shell: Shell, presenter: Presenter[Any]) -> None:
        super().__init__(shell)
        self._presenter = presenter

    def _change(self, settings: Settings) -> None:
        self.notice = self.shell.change_settings(settings) or ""

    def items(self) -> Sequence[Item]:
        settings, themes = self.shell.settings, self.shell.themes
        orders = settings.orders_for(self._presenter.rulebook)
        topics = self._presenter.topics.items()
        in_use = themes[self.shell.theme].name

        def speed(step: int) -> None:
            self._change(evolve(settings, speed=cycled(get_args(Speed), settings.speed, step)))

        def theme(step: int) -> None:
            self._change(evolve(settings, theme=cycled([AUTOMATIC, *themes], settings.theme, step)))

        def number_pad(_: int) -> None:
            self._change(evolve(settings, number_pad=not settings.number_pad))

        def glyphs(step: int) -> None:
            self._change(evolve(settings, glyphs=cycled(_GLYPHS, settings.glyphs, step)))

        def hints(_: int) -> None:
            self._change(evolve(settings, hints=not settings.hints))

        def odds(_: int) -> None:
            self._change(evolve(settings, show_odds=not settings.show_odds))

        return [
            *(item for name, topic in topics for item in self._order(name, topic, orders[name])),
            Item("Settings"),
            Item(
                "Odds",
                adjust=odds,
                value="shown" if settings.show_odds else "hidden",
                about=["At the table nobody tells you the odds. Hide them to play that way."],
            ),
            Item(
                "Animations",
                adjust=speed,
                value=settings.speed,
                about=["How quickly things are played out. Any key skips an enemy's turn."],
            ),
            Item(
                "Number pad",
                adjust=number_pad,
                value="moves the cursor" if settings.number_pad else "picks figures",
                about=["The digits can move the cursor eight ways. Tab still picks figures."],
            ),
            Item(
                "Hints",
                self._forget_hints,
                hints,
                value="shown" if settings.hints else "hidden",
                about=[
                    "One for each rule, the first time that it bites. Enter brings them all back."
                ],
            ),
            Item(
                "Glyphs",
                adjust=glyphs,
                value="ASCII only" if settings.glyphs == "ascii" else settings.glyphs,
                about=["Choose ASCII if your font shows boxes, or the columns do not line up."],
            ),
            Item(
                "Keys",
                lambda: self.shell.open(Rebinding(self.shell)),
                value=f"{len(settings.keys)} changed" if settings.keys else "as usual",
                about=["Give a battle's actions other keys."],
            ),
            Item(
                "Theme",
                adjust=theme,
                value=in_use if settings.theme in themes else f"{AUTOMATIC}: {in_use}",
                about=[self._about_theme()],
            ),
        ]

    def _forget_hints(self) -> None:
        try:
            tutorial_progress.forget_hints(self.shell.home)
        except BadFileError as error:
            self.notice = str(error)
        else:
            self.notice = "Every hint will be shown again."

    def _about_theme(self) -> str:
        if self.shell.terminal.no_colour:
            return "NO_COLOR or TERM rules out colour here, whichever you choose."
        if self.shell.terminal.colours < 256:
            return "This terminal claims 16 colours. If it has more, set TERM=xterm-256color."
        return "Left automatic, it suits whichever terminal you play on."

    def _order(self, name: str, topic: Topic, order: StandingOrder) -> list[Item]:
        def change(new: StandingOrder) -> None:
            self._change(self.shell.settings.with_order(self._presenter.rulebook, name, new))

        def mode(step: int) -> None:
            change(evolve(order, mode=cycled(list(topic.modes), order.mode, step)))

        def threshold(step: int) -> None:
            points = min(100, max(0, order.threshold + step * _THRESHOLD_STEP))
            change(evolve(order, threshold=points))

        shown = topic.modes.get(order.mode, order.mode.replace("_", " "))
        meaning = Span(_MEANINGS[order.mode] if topic.threshold else "", "dim")
        items = [Item(topic.name, adjust=mode, value=shown, about=[topic.about, meaning])]
        if topic.threshold and order.mode in (Mode.WHEN_IT_MATTERS, Mode.AUTOMATIC):
            value = topic.threshold.format(order.threshold)
            items.append(Item("  if", adjust=threshold, value=value, about=[topic.about]))
        return items
