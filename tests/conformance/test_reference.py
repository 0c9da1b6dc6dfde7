"""Each rulebook's reference pages are current and complete."""

import re
from functools import cache
from pathlib import Path

import pytest

from content.reference import pages as reference
from engine import rulebooks

pytestmark = pytest.mark.parametrize("rules", rulebooks.IDS)

DOCS = Path(__file__).parents[2] / "docs"


@cache
def pages(rules):
    return reference.pages(rulebooks.load(rules))


def test_the_reference_is_current(rules):
    kept = {file.name: file.read_text("utf-8") for file in (DOCS / "reference" / rules).iterdir()}

    assert kept == pages(rules), f"run: python -m content.reference docs/reference {rules}"


def test_every_key_and_every_table_has_a_description(rules):
    text = "\n".join(pages(rules).values())

    assert re.findall(r"^.*\| \|$|^## .*\n\n\n", text, re.M) == []


def test_every_link_leads_to_one_heading(rules):
    for page, heading in re.findall(r"\((\w+\.md)#(\w+)", "".join(pages(rules).values())):
        assert pages(rules)[page].lower().count(f"\n## {heading}\n") == 1, (page, heading)
