"""Someone who plays any game from what its board shows, by mouse, touch or keyboard."""

import math


class Mouse:
    """Moves one piece in each phase, and otherwise takes the board's main button."""

    def __init__(self, board):
        self.board, self.page, self.inputs = board, board.page, 0
        self._moved_in = None

    def button(self, spec):
        found = self.board.root.locator(f'[data-key="{spec["key"]}"]').first
        with self.board.answered():
            self.push(found, spec)

    def push(self, button, spec):
        button.click()

    def hex(self, name):
        self.board.click(name)

    def play(self, until):
        """Play until a test of the turn track and the prompt is met."""
        while not until(head := self.board.model("head")):
            assert self.inputs < 1500, "the game does not end"
            self._act(head)
            self.inputs += 1
            notice = self.board.model("overlay")["notice"] or {}
            assert notice.get("tone") != "fault", notice

    def _act(self, head):
        board = self.board
        buttons = {spec.get("role"): spec for spec in head["buttons"]}
        main = next((spec for spec in head["buttons"] if spec.get("primary")), None)
        if "skip" in buttons or board.button("Skip").count():
            board.skip()
        elif dialog := board.model("overlay")["dialog"]:
            self.button(dialog["buttons"][0])
        elif "next" in buttons and self._moved_in != (now := (head["turn"], head["phases"])):
            self._moved_in = now
            self.button(buttons["next"])
            if choices := self._lit():
                self.hex(choices[0])
        elif main:
            self.button(main)
        elif choices := self._lit():
            self.hex(choices[0])
        else:
            rows = [block["items"] for block in board.model("panel") if block["is"] == "row"]
            self.button(rows[0][0] if rows else head["buttons"][-1])

    def _lit(self):
        """List the hexes on offer, those toward the middle first and those of friends last."""
        sheet, spots = self.board.model("sheet"), self.board.model("spots")
        left, top, right, bottom = sheet["bounds"]
        middle = (left + right) / 2, (top + bottom) / 2
        places = sorted(sheet["places"], key=lambda p: math.dist((p["x"], p["y"]), middle))
        safe = (p["hex"] for p in places if "death" not in spots.get(p["hex"], {}).get("tip", ""))
        # A click on a counter that can act would select it.
        side = self.board.model("overlay")["drags"]
        friends = {piece["hex"] for piece in self.board.model("pieces") if piece["side"] == side}
        return sorted((h for h in safe if h in spots), key=friends.__contains__)


class Finger(Mouse):
    def __init__(self, board):
        super().__init__(board)
        board.tap = self.page.touchscreen.tap

    def push(self, button, spec):
        # The board ignores the second half of a double tap on a main button.
        self.page.wait_for_timeout(400 if spec.get("primary") else 0)
        button.tap()


class Keyboard(Mouse):
    def _tab_to(self, target):
        for _ in range(80):
            where = target.evaluate("el => el.compareDocumentPosition(document.activeElement)")
            if not where:
                return
            self.page.keyboard.press("Shift+Tab" if where & 4 else "Tab")
        raise AssertionError(f"Tab does not reach {target}.")

    def push(self, button, spec):
        inside = self.board.root.evaluate("el => el.contains(document.activeElement)")
        if inside and (key := button.get_attribute("aria-keyshortcuts")):
            self.page.keyboard.press(key)
        else:
            self._tab_to(button)
            self.page.keyboard.press("Enter")

    def hex(self, name):
        self._tab_to(self.board.root.get_by_role("application"))
        goal = next(
            (p["x"], p["y"]) for p in self.board.model("sheet")["places"] if p["hex"] == name
        )
        for _ in range(80):
            cursor = self.board.root.evaluate("el => el.hexnb.map.at") or (-99, -99)
            dx, dy = goal[0] - cursor[0], goal[1] - cursor[1]
            if math.hypot(dx, dy) < 0.3:
                with self.board.answered():
                    self.page.keyboard.press("Enter")
                return
            across, down = "Right" if dx > 0 else "Left", "Down" if dy > 0 else "Up"
            self.page.keyboard.press(f"Arrow{across if abs(dx) > abs(dy) else down}")
        raise AssertionError(f"The arrow keys do not reach {name}.")
