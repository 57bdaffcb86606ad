"""The computer players of Hack & Sack."""
