"""The four regions. They are the same on every map: a map only says which squares stand for each."""

WEST, MIDWEST, SOUTH, NORTHEAST = REGIONS = ("west", "midwest", "south", "northeast")
ROOM = {WEST: 1, MIDWEST: 1, SOUTH: 2, NORTHEAST: 1}
"""How many cases each holds."""
NEIGHBOURS = {
    region: tuple(other for other in REGIONS if other != region and {region, other} != {WEST, NORTHEAST})
    for region in REGIONS
}


def the(region: str) -> str:
    return f"the {region.capitalize()}"
