import pytest
import tomli

from content import limits
from content.packs import BUILT_IN
from content.positions import positions

TRICKY = r'''
# [not.a.table] = "nor a key"
[ a . "b.c" ]  # nor this
'x y'.z = """one "" \""" ]
two""""
when = 1979-05-27 07:32:00
list = [ # ]
    [1, 2], { k = 'v}', in.ner = [true] },
]
"\u00e9" = ""
"\x41\e" = {  # TOML 1.1 }
    at = 07:32,
    on = 1979-05-27 07:32, in = { k = "\x7d", },
}

[[a.rows]]
n = 1
[[a.rows]]
[[a.rows.cells]]
[[a.rows.cells]]
n = -2.5e3
[a.rows.sub]
n = 0x10
'''


@pytest.mark.parametrize(
    "text",
    [TRICKY, *(file.read_text(encoding="utf-8") for file in BUILT_IN.glob("*/adventures/*.toml"))],
    ids=lambda text: str(len(text)),
)
def test_every_value_is_found_where_it_is_written(text):
    found = positions(text)
    for path, value in list(limits.values(tomli.loads(text)))[1:]:
        if span := found[path].value:
            assert tomli.loads(f"v = {text[slice(*span)]}")["v"] == value
        else:
            assert isinstance(value, dict | list)
