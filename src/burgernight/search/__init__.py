"""Search that works on any game's View."""
