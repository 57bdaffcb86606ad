"""What-if analysis: exact outcomes, simulation, and a game's record as tables and plots."""
