"""What tests read of a game behind its public API."""

from hexnb.board.driver import driver_of
from hexnb.files import saves
from hexnb.session import storage
from hexnb.session.game import table_of


def moment_of(game):
    return table_of(game).timeline.now


def state_of(game):
    return moment_of(game).state


def rules_of(game):
    return table_of(game).definition.rules


def boards_of(game):
    return driver_of(table_of(game)).boards


def to_json(game):
    return saves.write(table_of(game).saved())


def to_toml(game):
    return storage.to_toml(table_of(game).saved())
