"""Army lists: their units, the skills that the referee knows, their limits, and how they are read."""
