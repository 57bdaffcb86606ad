import os

import pytest

from tests.browser.lab import find_chromium, running_lab


# Not for the whole session: Playwright holds an event loop that other tests must not find.
@pytest.fixture(scope="package")
def server(tmp_path_factory):
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Chromium is not on PATH. Install it (apt-get install chromium), or set CHROMIUM.")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.tidy()
