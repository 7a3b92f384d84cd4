"""What a seat may do, judged from what that seat knows."""

from hushboard.games.night_raid.moves.checks import check, refusal
from hushboard.games.night_raid.moves.offers import choices

__all__ = ["check", "choices", "refusal"]
