"""The names of the frontier game's manuals in `docs/rules`."""

BATTLES = "frontier"
LANDS = "sundown"
CAMPAIGNS = "homestead"
ALL = (LANDS, BATTLES, CAMPAIGNS)
