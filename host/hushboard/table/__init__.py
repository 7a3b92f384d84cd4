"""One running game: seats, saving, the turns of bots, and the board in and out."""
