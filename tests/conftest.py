import gc

import pytest

# The caches of content hold millions of objects, which the collector would walk again and again.
gc.set_threshold(200_000, 10, 100)


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test can reach the saves and the packs of whoever runs it."""
    monkeypatch.setenv("POSSE_HOME", str(tmp_path / "home"))
