import gc

import pytest

# The caches of content hold millions of objects, which the collector would walk again and again.
gc.set_threshold(200_000, 10, 100)


@pytest.fixture(autouse=True)
def _own_home(request, tmp_path_factory, monkeypatch):
    """No test can reach the saves and the packs of whoever runs it."""
    # A folder for each of thousands of tests is slow to make, and most have no use for one.
    own = "tmp_path" in request.fixturenames
    folder = request.getfixturevalue("tmp_path") if own else tmp_path_factory.getbasetemp()
    monkeypatch.setenv("POSSE_HOME", str(folder / "home"))
