"""The firmware's PIO programs, run cycle by cycle against models of the LEDs and the tiles."""
