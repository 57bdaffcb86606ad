"""The way from the start page, through the launcher, to a board."""


def press_play(page):
    page.locator(".jp-OutputArea").get_by_text("Play", exact=True).click()


def press(page, *choices):
    """Press the launcher's buttons, each given as "Row:Label", or just as its label."""
    for choice in choices:
        title, _, label = choice.partition(":")
        menu = page.locator(".hexnb-launcher")
        row = menu.get_by_role("group", name=title, exact=True) if label else menu
        row.get_by_role("button", name=label or title, exact=True).click()


def start_invasion(page):
    press(page, "Hack & Sack New Jersey:Set up a game", "Scenario:The Invasion", "Start")
