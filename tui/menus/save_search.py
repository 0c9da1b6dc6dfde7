"""Which saves a few typed words pick out, on the Saved games screen and in `posse saves`."""

from datetime import datetime
from pathlib import Path

from saves.games.summaries import Summary
from saves.home import CAMPAIGN_FILE
from tui.presenting.speech import mentions


def kind(path: Path) -> str:
    return "campaign" if path.name == CAMPAIGN_FILE else "battle"


def file_name(path: Path) -> str:
    """A campaign goes by its folder."""
    return (path.parent if path.name == CAMPAIGN_FILE else path).name


def standing(summary: Summary) -> str:
    return "damaged" if summary.error else "over" if summary.finished else "under way"


def matches(typed: str, path: Path, summary: Summary, played: datetime) -> bool:
    """Whether each typed word begins a word of what a list says about the save."""
    facts = (summary.name, summary.status, summary.rules, standing(summary), kind(path))
    seed = "" if summary.error else f"seed {summary.seed}"
    about = " ".join((*facts, seed, file_name(path), f"{played:%B %Y}"))
    return typed.casefold() in summary.name.casefold() or mentions(typed, about)
