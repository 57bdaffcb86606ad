"""The way from the start page, through the launcher, to a board."""


def press_play(page):
    page.locator(".jp-OutputArea").get_by_text("Play", exact=True).click()


def start_lesson(page):
    page.get_by_role("button", name="Start the lesson").click()


def board_in_sight(notebook, index):
    """Scroll to a board until it stays. Cells get their real height only as they come near."""
    board = notebook.board(index)
    stays = """el => {
        const before = el.getBoundingClientRect().top;
        el.scrollIntoView({block: "center"});
        return Math.abs(el.getBoundingClientRect().top - before) < 1;
    }"""
    notebook.page.wait_for_function(stays, arg=board.root.element_handle(), polling=150)
    return board


def press(page, *choices):
    """Press the launcher's buttons, each given as "Row:Label", or just as its label."""
    for choice in choices:
        title, _, label = choice.partition(":")
        menu = page.locator(".hexnb-launcher")
        row = menu.get_by_role("group", name=title, exact=True) if label else menu
        row.get_by_role("button", name=label or title, exact=True).click()


def start_invasion(page):
    press(page, "Hack & Sack New Jersey:Set up a game", "Scenario:The Invasion", "Start")
