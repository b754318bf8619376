"""Tournaments: everyone against everyone, with each own bot in a process apart from the game."""
