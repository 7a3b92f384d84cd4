"""The game contract, dice and the event log. Nothing here knows any one game."""
