"""A deck once it has been read. A saved game holds it in this form, so a field never changes."""

from msgspec import Struct

SKILLS = ("conflict", "paranormal", "political", "science", "general")
AGENT_COUNTS = (1, 2, 3, 4)


class Effect(Struct, frozen=True, omit_defaults=True):
    verb: str
    amount: int = 0
    who: str = "agent"
    """The agent whose turn it is, the whole `team`, or the `syndicate`."""
    what: str | None = None
    """The region of a move, or an ally's bonus."""


class Card(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A card is known by its name, so nothing tells one copy from another."""

    name: str
    flavour: str = ""
    effects: tuple[Effect, ...] = ()
    copies: int = 1

    def effect(self, verb: str) -> Effect | None:
        for effect in self.effects:
            if effect.verb == verb:
                return effect
        return None

    @property
    def is_ally(self) -> bool:
        return self.effect("ally") is not None


class CaseCard(Card, frozen=True, kw_only=True):
    region: str
    difficulty: int
    reward: int
    agents: tuple[int, ...] = AGENT_COUNTS
    """With how many agents it is in the game."""


class AgentCard(Card, frozen=True, kw_only=True):
    skill: str


class SyndicateCard(Card, frozen=True, kw_only=True):
    cost: int


class Skills(Struct, frozen=True):
    strong: tuple[str, str]
    weak: str


class Deck(Struct, frozen=True):
    name: str
    cases: dict[str, CaseCard]
    agent_cards: dict[str, AgentCard]
    syndicate_cards: dict[str, SyndicateCard]
    skills: dict[str, Skills]
    """By character."""
    syndicate_influence: tuple[int, int, int, int] = (1, 2, 3, 4)
    """What it takes each turn, against one to four agents."""
