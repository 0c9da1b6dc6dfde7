"""`posse serve`: the game over SSH, for many players at once.

One event loop does all the networking (`ssh`), and nothing else. Each terminal has a thread of its
own (`thread`) that runs the player's pages, so a long bot turn, a slow disk or a crash stays there.
Players of one game share a `room`, whose lock they hold whenever their pages run.
"""

import warnings

# Importing asyncssh names some old ciphers, which is nothing that a host can act on.
warnings.filterwarnings("ignore", message=".*deprecated|.*has been moved", module=r"asyncssh\.")
