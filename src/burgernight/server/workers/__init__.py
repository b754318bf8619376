"""Slow work in other processes: bots that search, the coach, and uploads."""
