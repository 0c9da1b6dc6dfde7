import pytest
from attrs import has

from engine import rulebooks
from engine.kernel.walking import parts, walk
from tests.support.skirmishes import library


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_the_quick_search_finds_every_instance_that_a_whole_walk_does(rules):
    content = library(rules).content

    assert parts(content) == [(path, each) for path, each, _ in walk(content) if has(type(each))]
