"""The game that the launcher is about to start."""

from dataclasses import dataclass, field
from pathlib import Path

from hexnb.definition import Definition
from hexnb.engine.history import PERSON
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.session import storage
from hexnb.session.game import Game
from hexnb.session.starting import new, resume

INVITED = "invited"


@dataclass
class Choice:
    """A scenario, which may be from a user's file, with its options and who takes each seat."""

    definition: Definition
    scenario: Scenario
    options: dict[str, OptionValue]
    file: Path | None = None
    seats: dict[str, str] = field(default_factory=dict)
    hints: bool = True

    @classmethod
    def of_scenario(cls, game: Definition, name: str) -> "Choice":
        """Choose a scenario that a game ships."""
        scenario = game.rules.scenarios[name]
        defaults = {option.name: option.choices[0] for option in game.rules.options}
        return cls(game.for_scenario(name), scenario, {**defaults, **scenario.options})

    @classmethod
    def of_file(cls, path: Path) -> "Choice":
        """Choose a design or a scenario file."""
        saved = storage.read(path)
        setup = saved.now.state.setup
        return cls(saved.definition, setup.scenario, dict(setup.options), path)

    def seating(self) -> dict[str, str]:
        """Say who plays each side: unless chosen otherwise, a person against novices."""
        sides = self.definition.rules.sides(self.options)
        return {s: self.seats.get(s, "novice" if i else PERSON) for i, s in enumerate(sides)}

    def start(self) -> Game:
        """Set the game up."""
        players = {
            side: who for side, who in self.seating().items() if who not in (PERSON, INVITED)
        }
        if self.file:  # Read again, since its author may have changed it meanwhile.
            given = storage.Given(options=self.options, hints=self.hints)
            return resume(storage.read(self.file, given), players)
        name = self.scenario.name
        return new(self.definition, name, None, players, self.options, hints=self.hints)
