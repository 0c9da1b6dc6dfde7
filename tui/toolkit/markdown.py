"""The rules manuals in `docs/`, which are also the game's help."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# A wheel carries the manuals inside this package, and a checkout has them beside it.
_FOLDERS = (Path(__file__).parents[1] / "manuals", Path(__file__).parents[2] / "docs" / "rules")
_ROLES = {"heading": "title", "strong": "strong", "code_inline": "key"}


class Section(NamedTuple):
    """A heading, and all that follows it up to the next. Text before any heading has none."""

    heading: Line
    body: list[Line]

    @property
    def title(self) -> str:
        return text.plain(self.heading)

    @property
    def lines(self) -> list[Line]:
        return [self.heading, *self.body] if self.heading else self.body


def manual(*names: str) -> tuple[Line, ...]:
    """The manuals with these names. Each is followed by its `-campaign` file, if it has one."""
    sections = (section for name in names for section in manual_sections(name))
    return tuple(row for section in sections for row in section.lines)


@cache
def manual_sections(rulebook: str) -> tuple[Section, ...]:
    file = next(folder for folder in _FOLDERS if folder.is_dir()) / f"{rulebook}.md"
    files = [file, *file.parent.glob(f"{rulebook}-campaign.md")]
    return tuple(section for each in files for section in sections_of(each.read_text("utf-8")))


def sections_of(markdown: str) -> list[Section]:
    """Headings, paragraphs, flat lists and tables: all the Markdown that a manual may use."""
    # Importing the parser takes about 40 ms, which start-up need not spend.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    sections = [Section((), [])]
    for block in SyntaxTreeNode(tokens).children:
        if block.type == "heading":
            sections.append(Section(_inline(block), [()]))
        else:
            sections[-1].body.extend([*_block(block), ()])
    return [each for each in sections if each.body]


def _block(block: "SyntaxTreeNode") -> Iterator[Line]:
    if block.type == "table":
        yield from _table(block)
    elif block.type in ("bullet_list", "ordered_list"):
        for item in block.children:
            yield line(f"{item.info}. " if item.info else "• ", _inline(item))
    else:
        yield _inline(block)


def _inline(node: "SyntaxTreeNode", role: str = "") -> Line:
    """All the text under a node, as one line. A run of plain text is one span."""
    role = _ROLES.get(node.type, role)
    parts: list[Part] = [] if node.children else [Span(node.content, role)]
    for is_plain, run in groupby(node.children, lambda child: child.type in ("text", "softbreak")):
        if is_plain:
            words = "".join(" " if each.type == "softbreak" else each.content for each in run)
            parts.append(Span(re.sub(" +", " ", words), role))
        else:
            parts += [_inline(child, role) for child in run]
    return line(*parts)


def _table(table: "SyntaxTreeNode") -> Iterator[Line]:
    rows = [row for section in table.children for row in section.children]
    cells = [[_inline(cell) for cell in row.children] for row in rows]
    widths = [max(map(text.width_of, column)) + 2 for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        fitted = line("  ", *map(text.fit, row[:-1], widths), row[-1])
        yield fitted if number else text.column_headings(fitted)
