"""A record that is made quickly is the same frozen record."""

import pickle
from dataclasses import FrozenInstanceError, dataclass, replace

import pytest

from hexnb import Action


def test_it_is_frozen_and_of_its_own_type():
    action = Action("move", "a", choice=2)
    assert type(action) is Action
    assert (action.kind, action.unit, action.to, action.path) == ("move", "a", None, ())
    with pytest.raises(FrozenInstanceError):
        action.to = "0101"


def test_it_can_be_copied_and_pickled():
    action = Action("move", "a", "0101")
    assert {action, replace(action), pickle.loads(pickle.dumps(action))} == {action}


def test_it_can_be_subclassed():
    class Plain(Action):
        pass

    @dataclass(frozen=True)
    class Noted(Action):
        note: str = ""

    assert type(Plain("move", to="0101")) is Plain
    assert Plain("move", to="0101").to == Noted("move", to="0101", note="x").to == "0101"


def test_it_refuses_an_unknown_field_by_its_own_name():
    with pytest.raises(TypeError, match=r"Action.__init__.*'hex'"):
        Action("move", hex="0101")
