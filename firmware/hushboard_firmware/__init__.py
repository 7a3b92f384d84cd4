"""Hushboard's firmware. It knows switches, buttons and LEDs by number, and no game."""
