"""`python -m content.reference FOLDER [RULES...]` writes the reference pages."""

import sys
from pathlib import Path

from content.reference.pages import pages
from engine import rulebooks

for rules in sys.argv[2:] or rulebooks.IDS:
    (folder := Path(sys.argv[1]) / rules).mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.md"):
        stale.unlink()
    for name, text in pages(rulebooks.load(rules)).items():
        (folder / name).write_text(text, encoding="utf-8")
