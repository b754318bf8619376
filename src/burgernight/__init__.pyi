from burgernight.core.errors import BadInput as BadInput
from burgernight.core.errors import BadRecord as BadRecord
from burgernight.core.errors import IllegalMove as IllegalMove
from burgernight.core.public import State as State
from burgernight.core.public import View as View
from burgernight.experiments import simulate as simulate
from burgernight.experiments import tournament as tournament
from burgernight.games.cards.show.public import CardsView as CardsView
from burgernight.games.cards.show.public import Holdings as Holdings
from burgernight.games.cards.show.public import Order as Order
from burgernight.games.cards.show.public import Pile as Pile
from burgernight.games.cards.show.public import Special as Special
from burgernight.games.dice.show.public import DiceView as DiceView
from burgernight.library.bots import Bot as Bot
from burgernight.library.bots import BotError as BotError
from burgernight.library.game import Game as Game
from burgernight.library.game import load_bot as load_bot
from burgernight.library.game import play_match as play_match

__version__: str
