"""The balance report on a deck: games are watched, their figures are held against aims, and a page shows both."""
