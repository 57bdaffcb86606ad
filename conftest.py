import tempfile

import pytest

# These start a kernel, a browser or an install for every test.
SLOW = (
    "notebooks/",
    "tutorials/",
    "tests/browser/",
    "tests/test_binder.py",
    "tests/test_package.py",
)
# That course writes files beside itself, so test_notebooks.py runs it in a scratch folder.
collect_ignore = ["tutorials/classic", "tests/fixtures"]


def pytest_configure(config):
    # nbval's kernels get no fixtures, and lessons use the record of their reader's work.
    scratch, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    patch.setenv("JUPYTER_DATA_DIR", scratch.name)
    config.add_cleanup(scratch.cleanup)
    config.add_cleanup(patch.undo)


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)
