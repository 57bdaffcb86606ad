"""Scenes made of plain shapes and text, and the painters that put them on a canvas, PNG or SVG."""
