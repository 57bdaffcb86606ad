"""From the `hexnb` command to a first move, in a stock Firefox.

Mozilla's own client drives it. Playwright sends BiDi commands that Firefox ESR does not yet know.
"""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait, expected
from marionette_driver.marionette import Marionette

import hexnb
from tests.browser.lab import NOTEBOOK, free_port, running_hexnb

OFF = (
    "app.normandy.enabled",
    "app.update.auto",
    "datareporting.policy.dataSubmissionEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.enabled",
)
IS_IDLE = f"return {NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
# Where a hex is on the screen, and which of the canvas layers are painted there.
LOOK_AT = """
    const board = document.querySelector(".hexnb-board");
    const {bounds: [left, top, right], places} = board.hexnb.model.get("sheet");
    const {x, y} = places.find(place => place.hex === arguments[0]);
    const at = (width) => [x - left, y - top].map(n => n * width / (right - left));
    const layers = [...board.querySelectorAll(".hexnb-map canvas")];
    const alpha = (layer) => layer.getContext("2d").getImageData(...at(layer.width), 1, 1).data[3];
    const box = layers[0].getBoundingClientRect(), [dx, dy] = at(box.width);
    return {x: box.x + dx, y: box.y + dy, terrain: alpha(layers[0]), counter: alpha(layers[3])};
"""


@pytest.fixture
def firefox(tmp_path):
    """Give a Firefox that can reach nothing beyond this machine."""
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Firefox is not on PATH. Install it (apt-get install firefox-esr), or set FIREFOX.")
    # Whatever still calls out goes to a proxy that never listens. Loopback is never proxied.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        prefs = {**dict.fromkeys(OFF, False), "network.proxy.type": 1, "network.dns.disabled": True}
        for scheme in ("http", "ssl"):
            host, port = f"network.proxy.{scheme}", f"network.proxy.{scheme}_port"
            prefs[host], prefs[port] = dead_end.getsockname()
        files = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "firefox.log")}
        browser = Marionette(
            port=free_port(), app="fxdesktop", bin=path, headless=True, prefs=prefs, **files
        )
        try:
            browser.start_session()
            browser.set_window_rect(width=1366, height=850)
            yield browser
        finally:
            browser.cleanup()


def test_a_game_is_started_painted_and_played_in_firefox(firefox, tmp_path):
    until = Wait(firefox, timeout=90).until

    def press(path):
        until(expected.element_present(By.XPATH, path)).click()

    def look_at(h):
        return firefox.execute_script(LOOK_AT, [h], sandbox=None)

    def click(h):
        x, y = (round(look_at(h)[axis]) for axis in "xy")
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    game = hexnb.new("classic", "crow-ridge")
    unit = next(unit for unit in game.units.values() if unit.side == "red")
    to = max({*game.reach(unit)} - {other.hex for other in game.units.values()})
    with running_hexnb(tmp_path) as (url, token):
        firefox.navigate(f"{url}/?token={token}")
        until(lambda _: firefox.execute_script(IS_IDLE, sandbox=None))
        press("//button/div[.='Play']")
        press("//button[.='Play Crow Ridge']")
        until(expected.element_present(By.CSS_SELECTOR, ".hexnb-board:popover-open canvas"))
        until(lambda _: look_at(unit.hex)["counter"])
        assert look_at(to)["terrain"] and not look_at(to)["counter"]

        click(unit.hex)
        click(to)
        until(lambda _: look_at(to)["counter"] and not look_at(unit.hex)["counter"])
        (tmp_path / "firefox.png").write_bytes(firefox.screenshot(format="binary", full=False))
    (autosave,) = (tmp_path / "data/hexnb/autosaves").iterdir()
    assert hexnb.load(autosave).units[unit.id].hex == to
