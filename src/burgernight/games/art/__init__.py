"""The burger art that both games draw with, outside the browser."""
