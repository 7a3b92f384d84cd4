"""The skills that the scenario's rules turn on, by the names that players give them. Others are just kept."""

import difflib
import re
from enum import StrEnum
from functools import lru_cache

from hushboard.files.sheet_row import folded


class Skill(StrEnum):
    LIEUTENANT = "Lieutenant"
    SERVANT = "Ghost: Servant"
    INFILTRATION = "Infiltration"
    IMPERSONATION = "Impersonation"
    MECHANIZED = "Mechanized Deployment"
    CAMOUFLAGE = "Camouflage"
    HIDDEN = "Hidden Deployment"
    AIRBORNE = "Airborne Deployment"
    AIRBORNE_3 = "Airborne Deployment 3"
    BEACON = "AI Beacon"
    IMPETUOUS = "Impetuous"
    LINKED = "Linked Team"


FORWARD = (Skill.INFILTRATION, Skill.IMPERSONATION, Skill.MECHANIZED)
CAMOUFLAGED = (Skill.CAMOUFLAGE, Skill.HIDDEN)
FLYING = (Skill.AIRBORNE, Skill.AIRBORNE_3)

_AIRBORNE = "(ad|airborne(deployment)?|luftland(en|ung))"
_LEVEL = "(l|level|stufe)?"
_NEARLY = 0.88
# The first that fits a whole name, once that has lost its case, spaces and punctuation.
_SPELLINGS = {
    Skill.LIEUTENANT: "lieutenant|leutnant|lt",
    Skill.SERVANT: "(g|ghost)?servant|(geist)?helfer",
    Skill.AIRBORNE_3: f"{_AIRBORNE}{_LEVEL}3.*|{_AIRBORNE}?inferiorcombatjump",
    Skill.AIRBORNE: f"{_AIRBORNE}({_LEVEL}[1-5].*)?"
    f"|{_AIRBORNE}?(parachutist|airborneinfiltration|(combat|tactical)jump)",
    Skill.INFILTRATION: "(inferior|superior)?infiltrat(ion|e|or)|infiltrieren",
    Skill.IMPERSONATION: "(basic|inferior)?impersonat(ion|or)(plus)?|imitation",
    Skill.MECHANIZED: "mechani[sz]ed(deployment)?|mobileeinheit",
    Skill.HIDDEN: "hidden(deployment)?|(ch)?tocamo(uflage)?|versteckteaufstellung",
    Skill.CAMOUFLAGE: "(ch)?(limited|ambush)?camo(uflage)?|tarnung",
    Skill.BEACON: "(ai)?beacon|(ki)?signalboje",
    Skill.IMPETUOUS: "(extreme(ly)?)?impetuous|impulsiv",
    Skill.LINKED: "link(ed)?(team)?|fireteam.*",
}


@lru_cache(maxsize=512)
def meaning(name: str) -> Skill | None:
    """A level or a note in brackets may follow the name."""
    for text in (folded(name), folded(name.partition("(")[0])):
        for skill, spelling in _SPELLINGS.items():
            if re.fullmatch(f"({spelling})({_LEVEL}[0-9])?", text):
                return skill
    return None


@lru_cache(maxsize=512)
def meanings(names: tuple[str, ...]) -> frozenset[Skill]:
    return frozenset(filter(None, map(meaning, names)))


def misspelt(name: str) -> Skill | None:
    """The known skill that an unknown one very nearly is. Keeping it as typed would lose its rule."""
    known = {folded(skill): skill for skill in Skill}
    near = [] if meaning(name) else difflib.get_close_matches(folded(name), known, n=1, cutoff=_NEARLY)
    return known[near[0]] if near else None
