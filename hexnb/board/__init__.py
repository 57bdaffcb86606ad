"""The widgets: the board and the launcher. They know no rules."""
