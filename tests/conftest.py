import pytest


@pytest.fixture(autouse=True)
def autosaves(tmp_path_factory, monkeypatch):
    """Keep the boards' autosaves out of the real Jupyter data folder, and apart for each test."""
    folder = tmp_path_factory.mktemp("jupyter")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(folder))
    return folder / "hexnb" / "autosaves"
