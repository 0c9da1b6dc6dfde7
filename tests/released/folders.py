"""The folders that releases wrote, each known by its name."""

import json
import shutil
from pathlib import Path

from saves.home import Home

RELEASED = Path(__file__).parent
FACTS = {
    file.parent.name: json.loads(file.read_text("utf-8"))
    for file in sorted(RELEASED.glob("*/facts.json"))
}


def copy_of(release, tmp_path):
    """A release's home, put where a test's `POSSE_HOME` is."""
    return Home.under(shutil.copytree(RELEASED / release / "home", tmp_path / "home"))
