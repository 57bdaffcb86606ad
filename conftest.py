import pytest

# These start a kernel, a browser or an install for every test.
SLOW = (
    "notebooks/",
    "tutorials/",
    "tests/browser/",
    "tests/test_binder.py",
    "tests/test_package.py",
)
# These write files beside themselves, so test_notebooks.py runs them in a scratch folder.
collect_ignore = ["tutorials/classic"]


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)
