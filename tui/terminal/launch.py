"""Starting the app on this process's own terminal."""

import gc
import os

from tui.shell import Shell


def run(shell: Shell) -> int:
    """Show a shell until its last page closes. Gives the exit status."""
    # Textual reads this once, on import. At its usual 60, a quick second key waits for a frame.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from tui.terminal.app import PosseApp

    if os.name == "posix":
        from tui.terminal.driver import TerminalDriver

        app = PosseApp(shell, TerminalDriver)
    else:
        app = PosseApp(shell)
    # What is loaded by now lives as long as the game, so the collector need not walk it again.
    gc.freeze()
    try:
        app.run()
    finally:
        shell.quit()
    return app.return_code or 0
