"""What every game shares: states, views, bots, luck, matches and records."""
