"""For each game with secrets: how to change them, and nothing else."""
