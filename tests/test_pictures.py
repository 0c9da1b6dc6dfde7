"""The README's moving picture."""

import re
from xml.etree import ElementTree

import pytest

from content import themes
from docs.pictures.film import Shot, film
from docs.pictures.make import sundown_film
from tui.toolkit.styles import Styles
from tui.toolkit.text import line


def test_what_stays_on_screen_is_drawn_once_and_the_rest_comes_in_its_turn():
    shots = [Shot([line("stays"), line(words)], 1) for words in ("a<b", "later", "later", "a<b")]

    svg = film(shots, Styles(themes.load()["dark"]), "A title", still=0)

    layers = ElementTree.fromstring(svg).findall("{*}g")
    assert ["".join(each.itertext()) for each in layers] == ["stays", "a<b", "later"]
    assert ["hidden" in each.get("style") for each in layers] == [False, False, True]
    assert "k2{0%{visibility:hidden}25%{visibility:visible}75%{visibility:hidden}" in svg


@pytest.mark.soak
def test_the_film_still_follows_its_script_and_is_short_and_small(tmp_path):
    svg = sundown_film(tmp_path)

    assert 15 <= float(re.search(r"animation:([\d.]+)s", svg)[1]) <= 25
    assert len(svg.encode()) < 400_000
