"""Starting the app on this process's own terminal."""

import gc
import os

from tui.toolkit.shell import Shell

_ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000


def settle() -> None:
    """What is loaded by now lives as long as the game, so the collector need never walk it."""
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def run(shell: Shell) -> int:
    """Show a shell until its last page closes. Gives the exit status."""
    # Textual reads these once, on import. At its usual 60, a quick second key waits for a frame.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "256" if shell.terminal.colours >= 256 else "standard"
    from tui.terminal.app import PosseApp

    if os.name == "posix":
        from tui.terminal.driver import TerminalDriver

        app = PosseApp(shell, TerminalDriver)
    else:
        app = PosseApp(shell)
    settle()
    try:
        app.run()
    finally:
        shell.quit()
    return app.return_code or 0
