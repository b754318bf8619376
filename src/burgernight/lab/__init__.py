"""The lab: simulation, deck reports and printable decks. Its commands are public; its modules are not."""
