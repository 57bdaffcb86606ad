"""What every game shares: hexes, dice, state, flow, events and views. Standard library only."""
