"""A game as a PettingZoo environment, in which the sides take turns."""

from io import BytesIO
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hexnb.analysis.cells import Cells
from hexnb.analysis.menu import Menu, Question
from hexnb.analysis.planes import LARGEST, Planes
from hexnb.analysis.simulation import starting_point
from hexnb.analysis.trials import MOST_TURNS
from hexnb.engine.actions import STOP, Action
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, IllegalAction, one_of, whole_number
from hexnb.session import computer
from hexnb.session.game import Game, checked_seed, table_of


class Environment(AECEnv):  # type: ignore[misc]
    """Each step answers one part of a decision. `game` is the episode, as the umpire sees it."""

    metadata = {"name": "hexnb_v0", "render_modes": ["rgb_array"], "is_parallelizable": False}
    render_mode = "rgb_array"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._start = start = starting_point(game)
        if not start.scenario.victory:
            raise HexnbError("This scenario never ends, so nobody can win it. Choose another.")
        self.possible_agents = [side for side in start.sides if side not in start.players]
        if not self.possible_agents:
            raise HexnbError("The computer has every seat. Take the agents out of game.players.")
        self._last_turn = (start.scenario.turn_limit or start.turn) + MOST_TURNS
        cells, kinds = Cells(start.map), table_of(start).definition.rules.action_kinds
        self._menu = Menu(kinds, cells, start.counters)
        self._planes = Planes(start.view(self.possible_agents[0]), cells, self._menu)
        self.action_names, self.plane_names = self._menu.names, self._planes.names
        count = len(self.action_names)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            side: spaces.Discrete(count) for side in self.possible_agents
        }
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, self._planes.shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for side in self.possible_agents
        }
        self._seed, self._episode = game.seed, 0
        self._question: Question | None = None
        self.reset(game.seed)

    def observation_space(self, agent: str) -> spaces.Dict:
        """Give the space of an agent's planes and mask."""
        return self.observation_spaces[one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Give the space of the numbers that `action_names` explains."""
        return self.action_spaces[one_of("agent", agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Go back to the start, with the dice of a seed, or else with the last seed's next dice."""
        if seed is None:
            self._episode += 1
        else:
            self._seed, self._episode = checked_seed(seed), 0
        self.game = self._start.fork(derive("env", self._seed, self._episode) >> 1)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._run_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Give what a side knows, and the numbers open to it: none unless it is to act."""
        view = self.game.view(one_of("agent", agent, self.possible_agents))
        question = self._question if agent == self.agent_selection else None
        mask = np.zeros(len(self.action_names), np.int8)
        if question:
            mask[list(question.answers)] = 1
        return {"observation": self._planes.of(view, question), "action_mask": mask}

    def choices(self) -> dict[int, list[Action]]:
        """Map each number that is open now onto the game's actions that it still allows."""
        answers = self._question.answers if self._question else {}
        return {number: list(actions) for number, actions in answers.items()}

    def step(self, action: int | None) -> None:
        """Answer the question. Once only one of the game's actions is left, it is played."""
        if not self.agents:
            raise HexnbError("The episode is over. Call reset.")
        if self._question is None:
            if action is not None:
                raise HexnbError(f"The game is over, so the only action is None, not {action!r}.")
            self._was_dead_step(None)
            return
        if table_of(self.game).revision != self._revision:
            raise HexnbError("env.game was changed from outside. Call reset, and play on a fork.")
        number = whole_number("An action", action, 0, len(self.action_names) - 1)
        if number not in self._question.answers:
            raise IllegalAction(
                f"Action {number} ({self.action_names[number]}) is masked: "
                f"{self.agent_selection} is asked for the {self._question.part}."
            )
        answer = self._menu.after(self.game.view(self.agent_selection), self._question, number)
        if isinstance(answer, Question):
            self._question = answer
        else:
            self.game.apply(answer)
            self._run_on()

    def _run_on(self) -> None:
        """Let the computer's seats act, and then ask an agent or end the episode."""
        game, table = self.game, table_of(self.game)
        computer.autoplay(table, self._last_turn + 1)
        self._question, self._revision = None, table.revision
        if game.result and game.result.finished:
            winners = game.result.winners
            is_draw = not winners or 1 < len(winners) == len(game.sides)
            self.rewards = {
                s: 0.0 if is_draw else 1.0 if s in winners else -1.0 for s in self.agents
            }
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            return
        if not game.result and game.turn <= self._last_turn:
            view = game.view(str(game.to_act))
            if STOP not in (actions := view.actions()):
                self.agent_selection = view.side
                self._question = self._menu.first(view, actions)
                return
        self.truncations = dict.fromkeys(self.agents, True)

    def render(self) -> NDArray[np.uint8]:
        """Draw the map as the selected agent knows it."""
        from PIL import Image

        with Image.open(BytesIO(self.game.to_png(self.agent_selection))) as picture:
            return np.array(picture.convert("RGB"))

    def close(self) -> None:
        """Do nothing, since nothing is held open."""
