"""Who plays in the terminal: the people and the bots that --players or a saved game names."""

from burgernight.cli.options import bot_name, is_bot, read_list
from burgernight.core.bot import SECONDS_A_TURN, BotPolicy
from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.players import MAX_NAME_LENGTH, Player, clean_name, is_taken
from burgernight.core.rng import Rng
from burgernight.core.text import quote
from burgernight.library.loading import BotMaker, find_bot, locate, names_a_file


class PlayerLoader:
    def __init__(self, game: GameDefinition) -> None:
        self._game = game
        self._makers: dict[str, BotMaker] = dict(game.bots)
        # The own bots as they were named, for going on later.
        self.own: list[str] = []

    def add(self, name: str) -> str:
        """Load a bot that the person at the keyboard named. Returns what a record calls it."""
        if name in self._game.bots:
            return name
        own = locate(name, self._game.bots)
        maker, label = own.maker(self._game), own.label
        if name not in self.own:
            self.own.append(name)
        # Two files may each have a class of the same name.
        if label in self._game.bots or self.own.index(name):
            label = f"{label[: MAX_NAME_LENGTH - 2]} {self.own.index(name) + 1}"
        self._makers[label] = maker
        return label

    def read_players(self, option: str) -> list[Player]:
        words = read_list(option)
        players: dict[int, Player] = {}
        # People first, so that bots get the names that are left.
        for seat, word in sorted(enumerate(words), key=lambda pair: is_bot(pair[1])):
            taken = [each.name for each in players.values()]
            try:
                if is_bot(word):
                    label = self.add(bot_name(word))
                    players[seat] = Player(_free_name(label, taken), label)
                else:
                    players[seat] = Player(clean_name(word, taken))
            except BadInput as error:
                raise BadInput(f"--players, name {seat + 1}: {error}") from None
        return [players[seat] for seat in range(len(words))]

    def seat_bots(self, match: Match, seed: str) -> dict[int, BotPolicy]:
        bots = {}
        for seat, each in enumerate(match.players):
            if label := each.bot or ("normal" if seat in match.resigned else None):
                bots[seat] = self._maker(label)(Rng(f"{seed}:{seat}"))
                bots[seat].seconds = SECONDS_A_TURN
        return bots

    def _maker(self, label: str) -> BotMaker:
        # A record may be a stranger's, so it never gets to name a file to run.
        if label not in self._makers and not names_a_file(label):
            try:
                return find_bot(self._game, label)
            except BadInput:
                pass
        if label not in self._makers:
            raise BadInput(f"This game has a bot called {quote(label)}. Give its file with --bot FILE.py.")
        return self._makers[label]


def _free_name(label: str, taken: list[str]) -> str:
    name = (label[0].upper() + label[1:])[: MAX_NAME_LENGTH - 2]
    candidates = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
    return clean_name(next(each for each in candidates if not is_taken(each, taken)))
