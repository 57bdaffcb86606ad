"""The pages that a room serves: a seat's board, the class link's form, and their two assets."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from tornado.template import Template

from hexnb.board.console import SCRIPTS, STYLES
from hexnb.board.host import static
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError
from hexnb.files.saves import LONGEST_NAME
from hexnb.room.guards import NO_SUCH_LINK, Guarded, Refused
from hexnb.room.store import new_token


def own(name: str) -> str:
    """Read one of this package's front-end files."""
    return (files("hexnb.room") / "static" / name).read_text(encoding="utf-8")


@cache
def _assets() -> Mapping[str, tuple[str, str]]:
    """Join them once. No request ever names a file."""
    return {
        "guest.js": ("text/javascript", f"{static(*SCRIPTS)}\n{own('guest.js')}"),
        "guest.css": ("text/css", f"{static(*STYLES)}\n{own('guest.css')}"),
    }


@cache
def _template() -> Template:
    return Template(own("page.html"))


class Missing(Guarded):
    """Any address that leads nowhere."""

    def get(self, *path: str) -> None:
        raise Refused(404, NO_SUCH_LINK)

    def show(self, **parts: object) -> None:
        """Answer with the one page, which escapes all that is put in it."""
        blank = {"title": "hexnb", "board": False, "form": False, "name": "", "problem": ""}
        self.finish(_template().generate(**{**blank, "longest": LONGEST_NAME, **parts}))

    def write_error(self, status_code: int, **details: Any) -> None:
        self.show(problem=self.complaint(details))


class Asset(Missing):
    def get(self, *path: str) -> None:
        if path[0] not in _assets():
            raise Refused(404, NO_SUCH_LINK)
        kind, text = _assets()[path[0]]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(text)


class Page(Missing):
    """All its addresses are relative, so that it works under any prefix."""

    def get(self, *path: str) -> None:
        if not self.is_class_link(path[0]):
            self.place(path[0])
            self.show(board=True)
        elif chair := self.lobby.seat_of(self._visitor()):
            self.redirect(f"./{chair.token}", status=303)
        else:
            self.show(form=True, title=self.lobby.settings.title)

    def post(self, token: str) -> None:
        if not self.is_class_link(token):
            raise Refused(404, NO_SUCH_LINK)
        name = self.get_body_argument("name", "")
        try:
            self.redirect(f"./{self.lobby.seat(name, self._visitor()).token}", status=303)
        except HexnbError as error:
            title = self.lobby.settings.title
            self.show(form=True, title=title, name=name, problem=str(error))

    def _visitor(self) -> str:
        """Know a browser again, so that a second click or scan leads to the same seat."""
        cookie = f"hexnb-{derive('cookie', self.lobby.settings.code) >> 32:x}"
        if not re.fullmatch(r"[\w-]{22}", visitor := self.get_cookie(cookie) or "", re.ASCII):
            visitor = new_token()
            # With no path it goes only to this room's own, whatever a proxy has made of that.
            self.set_cookie(
                cookie, visitor, path="", expires_days=30, httponly=True, samesite="Lax"
            )
        return visitor
