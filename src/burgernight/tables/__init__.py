"""Hosted tables: their entries, requests, seats, clocks and bots.

`interface` is the way in. There is no I/O here, and no reading of the time: `services` says what must be handed in.
"""
