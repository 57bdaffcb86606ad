"""The formats of positions, saves and scenario files."""
