"""A hosted table: its entries, requests, seats, clocks and bots. It does no I/O of its own."""
