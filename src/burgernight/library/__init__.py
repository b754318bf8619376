"""What `import burgernight` gives that needs the registry of games: games with a record, and own bots."""
