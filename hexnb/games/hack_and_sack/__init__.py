"""Hack & Sack New Jersey, by Michael Fischer. Roman numerals cite his rules, HS-n our rulings."""
