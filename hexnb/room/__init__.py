"""Play between machines: a server for some tables, and a seat at one from elsewhere."""
