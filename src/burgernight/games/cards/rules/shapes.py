"""What Big Fat Burger stores and sends as JSON: a deck, a seat's view, and the events.

Seats count from 0. Tracks, rows, piles and cards count from 1, and a space is "track.row".
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from burgernight.core.shapes import LookJson

TipName = Literal["dollars", "two_specials", "choice", "one_special", "none"]
TurnActionName = Literal["draw", "fulfil", "special"]
Picking = Literal["order", "ingredient"]
Decider = Literal["dollars", "ingredients", "specials", "shared"]


class CardJson(TypedDict):
    ingredient: str
    track: int | None
    order: str
    recipe: list[str]
    value: int


class SpecialCardJson(TypedDict):
    name: str
    effect: str
    amount: int
    copies: int


class DeckJson(LookJson):
    cards: list[CardJson]
    specials: list[SpecialCardJson]


class AboutIngredient(TypedDict):
    kind: str
    copies: int
    tracks: list[int]  # how many of them have each track number


class AboutOrder(TypedDict):
    name: str
    recipe: list[str]
    value: int
    copies: int
    burger: bool  # whether it is drawn as one, or else as a plate of its Ingredients


class AboutDeck(LookJson):
    """All of a deck's cards, and how they look."""

    bundled: bool
    own_names: bool  # whether its names are to be shown as they are written, in every language
    cards: int
    looks: dict[str, list[str]]  # as in a view
    ingredients: list[AboutIngredient]
    orders: list[AboutOrder]
    specials: list[SpecialCardJson]


class TipJson(TypedDict):
    """With both dollars and Ingredients, the player chooses one of them."""

    dollars: int
    ingredients: int
    specials: int


class PileJson(TypedDict):
    size: int
    ingredient: str | None
    track: int | None


class OrderJson(TypedDict):
    card: int
    space: str
    track: int
    row: int
    name: str
    recipe: list[str]
    value: int
    owner: int | None
    lacking: int | None  # how many Ingredients its owner still needs
    held: list[list[bool]]  # by seat, for each Ingredient of the recipe: whether it is held or stood in for
    aid: str | None  # the id of a Special in this seat's hand that would complete it now, or make it pay more
    servable: bool  # whether this seat can serve it now: as it is, with its aid, or after reserving it


class TakingsJson(TypedDict):
    """Each payment to a player, in dollars, by its source. Fines are negative, and all add up to the total."""

    head_start: list[int]
    orders: list[int]
    tips: list[int]
    specials: list[int]  # what they added to Orders
    fines: list[int]


class HoldingsJson(TypedDict):
    ingredients: list[str]
    tokens: int
    specials: int
    dollars: int | None
    stack: int  # how high the money looks from across the table, and -1 for a debt


class SpecialJson(TypedDict):
    id: str
    name: str
    effect: str
    amount: int


class CardsViewJson(TypedDict):
    turn: int
    active: int | None
    task: str | None
    picking: Picking | None  # what a Special's step asks for: an Order, or another's Ingredient
    space: str | None
    serving: str | None
    stood_in: list[str]
    actions_taken: list[TurnActionName]
    actions_left: int
    must_reserve: bool
    to_give: int  # how many Ingredients the active player holds above the limit
    last_round: bool
    last_seat: int  # whose turn ends the game
    decided_by: Decider | None  # what put the winner first, once there is one
    takings: NotRequired[list[TakingsJson]]  # by seat, once the game is over
    hand_limit: int
    fine: int
    tracks: int
    kinds: dict[str, str]
    looks: dict[str, list[str]]
    tips: list[TipName]
    tip_amounts: dict[TipName, TipJson]
    piles: list[PileJson]
    orders: list[OrderJson]
    players: list[HoldingsJson]
    discarded: int
    special_deck: int
    used_specials: int
    in_play: list[SpecialJson]
    hand: list[SpecialJson] | None


SeatKey = Literal["cards.turn", "cards.special", "cards.reshuffled"]
OrderKey = Literal["cards.order", "cards.reserved", "cards.moved", "cards.walked_out"]
PaymentKey = Literal["cards.fulfilled", "cards.fined"]
OthersIngredientKey = Literal["cards.gave", "cards.stole", "cards.binned"]
AmountKey = Literal["cards.tip.dollars", "cards.tip.specials", "cards.tip.ingredients", "cards.head_start"]


class CardsSeatEvent(TypedDict):
    key: SeatKey
    seat: int


class OwnSpecialEvent(TypedDict):
    """What the player who drew it is told in place of "cards.special"."""

    key: Literal["cards.special.yours"]
    seat: int
    special: str


class SpecialPlayedEvent(TypedDict):
    key: Literal["cards.played"]
    seat: int
    special: str
    effect: str
    amount: int


class OrderOnMat(TypedDict):
    card: int
    order: str
    space: str
    track: int
    row: int


class OrderEvent(OrderOnMat):
    key: OrderKey
    seat: int


class PaymentEvent(OrderOnMat):
    key: PaymentKey
    seat: int
    count: int  # dollars


class IngredientDealtEvent(TypedDict):
    key: Literal["cards.dealt"]
    seat: int
    ingredient: str


class IngredientDrawnEvent(TypedDict):
    key: Literal["cards.drew"]
    seat: int
    ingredient: str
    pile: int


class OthersIngredientEvent(TypedDict):
    key: OthersIngredientKey
    seat: int
    ingredient: str
    other: int


class StoodInEvent(TypedDict):
    key: Literal["cards.stood_in"]
    seat: int
    ingredient: str
    special: str


class LayingEvent(TypedDict):
    key: Literal["cards.laying"]
    seat: int
    pile: int
    track: int


class LastRoundEvent(TypedDict):
    key: Literal["cards.last_round"]
    seat: int  # who has the last turn
    pile: int


class OrdersSwappedEvent(TypedDict):
    key: Literal["cards.swapped_orders"]
    seat: int
    orders: list[str]


class TokensSwappedEvent(TypedDict):
    key: Literal["cards.swapped_tokens"]
    seat: int
    orders: list[str]
    other: int


class AmountEvent(TypedDict):
    key: AmountKey
    seat: int
    count: int


CardsEvent = (
    CardsSeatEvent
    | OwnSpecialEvent
    | SpecialPlayedEvent
    | OrderEvent
    | PaymentEvent
    | IngredientDealtEvent
    | IngredientDrawnEvent
    | OthersIngredientEvent
    | StoodInEvent
    | LayingEvent
    | LastRoundEvent
    | OrdersSwappedEvent
    | TokensSwappedEvent
    | AmountEvent
)
