"""The help page: keys, then what is on the board, then the rules."""

from typing import TypeVar

from tui.presenting.battle import Presenter
from tui.toolkit import keys, text
from tui.toolkit.markdown import manual
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span, line

S = TypeVar("S")

CLICK = ("Click", "pick what is under the pointer; again, to choose it")
_LETTERS = "in a small fight, do at once what the board or the list has lettered"


def open_help(
    shell: Shell, presenter: Presenter[S], state: S | None = None, sandbox: bool = False
) -> None:
    """`state` is that of the battle in hand, if there is one."""
    legend = () if state is None else presenter.legend(state, shell.styles)
    bindings = {**(keys.SANDBOX if sandbox else {}), **keys.BATTLE}
    meanings = {action: each.meaning for action, each in bindings.items()}
    meanings |= presenter.key_meanings
    if not presenter.rivals:
        del meanings["concede"]
    rows = [
        ("Arrows", f"move the cursor, as do h j k l y u b n; with Shift, {keys.LEAP} cells"),
        ("1 to 9", "move the cursor") if shell.settings.number_pad else ("1 to 0", "pick a figure"),
        *(
            (keys.key_for(action, bindings), meaning)
            for action, meaning in meanings.items()
            if meaning
        ),
        *([(" ".join(keys.letters()[:3]) + " …", _LETTERS)] if presenter.has_shortlists else []),
        CLICK,
        ("Ctrl+L", "draw the screen again"),
        ("Ctrl+Z", "suspend a local game; fg brings it back"),
    ]
    lines = [
        line(Span("Keys", "title")),
        *text.key_table(rows),
        (),
        *([line(Span("Legend", "title")), *legend, ()] if legend else []),
        *manual(*presenter.manuals(state)),
    ]
    shell.open(Reader(shell, "Keys, legend and rules", lines))
