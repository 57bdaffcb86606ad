"""Stand-ins for a guest's browser, which talk to a room on loopback."""

import http.client
import json
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

import websocket

from tests.playing import Hands


class PutOut(Exception):
    """The room closed the connection. The arguments are its code and its reason."""


class Page(Hands):
    """A guest's page. `heard` has every message that it was sent."""

    def __init__(self, link, **options):
        url = f"{link.replace('http', 'ws', 1)}/socket"
        self.socket = websocket.create_connection(url, 20, http_no_proxy=["*"], **options)
        self.heard, self.known, self.count = [], {}, 0
        self.say(t="hello", view="test")
        self.say(t="ready", view="test")
        self.catch_up()

    @property
    def parts(self):
        return self.known

    @property
    def prompt(self):
        return self.catch_up()["head"]["prompt"]

    @property
    def company(self):
        return [(score.get("who"), score.get("is")) for score in self.catch_up()["head"]["score"]]

    def say(self, **message):
        self.count += 1
        self.socket.send(json.dumps({"n": self.count, **message}))

    def send(self, **message):
        self.say(**{"revision": self.parts["revision"], "view": "test", **message})
        self.catch_up()
        assert (self.parts["overlay"]["notice"] or {}).get("tone") != "fault", self.notice

    def catch_up(self):
        """Read all that the room has to say so far."""
        self.socket.send("ping")
        while (data := self._receive()) != "pong":
            self.heard.append(data)
            self._take(json.loads(data).get("parts") or {})
        return self.known

    def _receive(self):
        code, data = self.socket.recv_data()
        if code == websocket.ABNF.OPCODE_CLOSE:
            raise PutOut(struct.unpack("!H", data[:2])[0], data[2:].decode())
        return data.decode()

    def _take(self, parts):
        def whole(items, old):
            return [old[item] if isinstance(item, int) else item for item in items]

        if "pieces" in parts:
            parts["pieces"] = whole(parts["pieces"], self.known.get("pieces"))
        if "log" in parts:
            old = self.known.get("log", {}).get("lines")
            parts["log"]["lines"] = whole(parts["log"]["lines"], old)
        self.known |= parts

    def follow_hint(self):
        self.catch_up()
        self.press(*["Hint"] * ("Hint" in self.labels()), "Follow hint")

    def close(self):
        self.socket.close()


def fetch(link, form=None, body=None, **headers):
    """Make one request, with its path just as it is written. Give the reply, with its `text`."""
    parts = urlsplit(link)
    connection = http.client.HTTPConnection(parts.netloc, timeout=20)
    if form is not None:
        body, headers["Content-Type"] = urlencode(form), "application/x-www-form-urlencoded"
    connection.request("GET" if body is None else "POST", parts.path, body, headers)
    reply = connection.getresponse()
    reply.text = reply.read().decode()
    connection.close()
    return reply


def sit_down(room, name):
    """Give a name at the class link, as a new browser. Give the reply and the cookie."""
    cookie = fetch(room.class_link).headers["Set-Cookie"].partition(";")[0]
    return fetch(room.class_link, {"name": name}, Cookie=cookie), cookie


def until(condition, seconds=30):
    for _ in range(seconds * 50):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("It did not come true.")


@contextmanager
def command(*arguments, **settings):
    """Run `hexnb host`, and give the process, with the lines that it `said` and its `links`."""
    run = [sys.executable, "-c", "import sys, hexnb.cli; sys.exit(hexnb.cli.main())", "host"]
    with subprocess.Popen(
        [*run, *arguments], stdout=subprocess.PIPE, text=True, **settings
    ) as host:
        try:
            host.said = []
            while (line := host.stdout.readline()) and not line.startswith("Ctrl+C"):
                host.said.append(line.strip())
            host.links = dict(line.split(": ") for line in host.said if ": http" in line)
            yield host
        finally:
            host.kill()
