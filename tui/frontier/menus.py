"""What the frontier game adds to the title menu."""

from collections.abc import Callable, Sequence

from content.files import BadFileError
from engine.frontier.definitions.content import Content
from engine.frontier.rulebook import RULEBOOK
from tui.frontier.almanac import Almanac
from tui.frontier.quick_battle import QuickBattle
from tui.pages.menu import Item, tell
from tui.shell import Page, Shell


def title_items(shell: Shell) -> Sequence[Item]:
    def opening(page: Callable[[Shell, Content], Page]) -> Callable[[], None]:
        def open_it() -> None:
            try:
                shell.open(page(shell, shell.library(RULEBOOK).content))
            except BadFileError as error:
                tell(shell, "The packs cannot be loaded", str(error))

        return open_it

    return [
        Item(
            "Set up a battle",
            opening(QuickBattle),
            about=["Choose the job, the ground, the odds and the Posse."],
        ),
        Item("Almanac", opening(Almanac), about=["Deputies, Hostiles, gear and country."]),
    ]
