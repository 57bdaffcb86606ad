"""Computer players that read what to aim for from the design."""
