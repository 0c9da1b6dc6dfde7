"""A package that comes only with another can change or go at any time."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
IMPORT = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.M)


def test_every_package_that_the_game_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    declared = {re.match(r"[\w-]+", each)[0] for each in project["project"]["dependencies"]}
    own = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    sources = (file.read_text("utf-8") for each in own for file in (ROOT / each).rglob("*.py"))
    imported = {"".join(found) for source in sources for found in IMPORT.findall(source)}
    providers = packages_distributions()

    needed = {
        providers[name][0].lower().replace("_", "-")
        for name in imported - {*own, *sys.stdlib_module_names}
    }

    assert "rich" in needed
    assert needed - declared == set()
