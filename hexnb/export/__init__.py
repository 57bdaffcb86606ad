"""Replays that need no kernel: a web page, and a GIF."""
