"""`posse serve`: the game over SSH, for many players at once.

The front process does the networking (`ssh`, `channel`) and nothing else. Each `worker` process
gives a terminal a `player_thread`, so a long bot turn, a slow disk or a crash stays there. Players
of one game share a `room`, whose lock they hold whenever their pages run. A room belongs to the
worker of the game's owner, and a partner's or spectator's terminal moves there.
"""

import warnings

# Importing asyncssh names some old ciphers, which is nothing that a host can act on.
warnings.filterwarnings("ignore", message=".*deprecated|.*has been moved", module=r"asyncssh\.")
