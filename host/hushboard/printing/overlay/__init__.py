"""A map at true scale, to lay on the board."""
