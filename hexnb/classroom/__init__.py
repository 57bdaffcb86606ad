"""For teachers: a sheet to hand out, and a table of the games handed in."""
