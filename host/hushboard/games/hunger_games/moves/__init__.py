"""What a seat may do, judged from what that seat knows."""

from hushboard.games.hunger_games.moves.checks import check, refusal
from hushboard.games.hunger_games.moves.offers import choices

__all__ = ["check", "choices", "refusal"]
