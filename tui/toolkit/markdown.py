"""The rules manuals in `docs/`, which are also the game's help."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

# A wheel carries the manuals inside this package, and a checkout has them beside it.
_FOLDERS = (Path(__file__).parents[1] / "manuals", Path(__file__).parents[2] / "docs" / "rules")
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*|`(.+?)`|\*(.+?)\*|\[(.+?)\]\(.+?\)")


def manual(rulebook: str) -> list[Line]:
    """It is followed by that of its campaign, if there is one by its name."""
    file = next(folder for folder in _FOLDERS if folder.is_dir()) / f"{rulebook}.md"
    files = [file, *file.parent.glob(f"{rulebook}-campaign.md")]
    return [row for each in files for row in rendered(each.read_text("utf-8"))]


def rendered(markdown: str) -> Iterator[Line]:
    """Headings, paragraphs, lists and tables: all the Markdown that a manual may use."""
    for block in re.split(r"\n\s*\n", markdown.strip()):
        for is_table, group in groupby(block.splitlines(), lambda row: row.startswith("|")):
            rows = list(group)
            if is_table:
                yield from _table(rows)
                continue
            for item in re.split(r"\n(?=- |\d+\. )", "\n".join(rows)):
                words = " ".join(item.split())
                if words.startswith("#"):
                    yield line(Span(words.lstrip("# "), "title"))
                else:
                    yield _inline(re.sub(r"^- ", "• ", words))
        yield ()


def _inline(words: str) -> Line:
    spans, at = [], 0
    for match in _EMPHASIS.finditer(words):
        role = "strong" if match[1] else "key" if match[2] else ""
        spans += [Span(words[at : match.start()]), Span(match[match.lastindex or 0], role)]
        at = match.end()
    return line(*spans, words[at:])


def _table(rows: list[str]) -> Iterator[Line]:
    head, _, *body = ([cell.strip() for cell in row.strip("|").split("|")] for row in rows)
    cells = [[_inline(cell) for cell in row] for row in (head, *body)]
    widths = [max(map(text.width_of, column)) + 2 for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        fitted = line("  ", *map(text.fit, row[:-1], widths), row[-1])
        yield fitted if number else text.column_headings(fitted)
