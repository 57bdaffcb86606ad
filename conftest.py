import pytest

# These start a kernel, a browser or an install for every test.
SLOW = (
    "notebooks/",
    "tutorials/",
    "tests/browser/",
    "tests/test_binder.py",
    "tests/test_package.py",
)


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)
