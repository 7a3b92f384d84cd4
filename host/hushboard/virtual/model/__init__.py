"""What stands in for a Pico and its wiring, in a process of its own.

It runs under CPython and under MicroPython, so it keeps to what both have, and imports nothing of the host.
"""
