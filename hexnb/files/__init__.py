"""Games as plain data."""
