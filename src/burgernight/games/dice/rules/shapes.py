"""The JSON of Burger Dice: its view, its events and its strategy page. A burger is the list of its fillings."""

from typing import Literal

from typing_extensions import TypedDict

from burgernight.core.shapes import Phrase, ResignedEvent, Rules

DiceStage = Literal["main", "final_round", "tie_break"]
DiceStopping = Literal["loses", "ties", "leads", "wins"]
# Where a die goes: it opens a burger, fills it or closes it, or it goes to the waste.
DieSpot = Literal["open", "fill", "close", "waste"]


class DiceWay(TypedDict):
    """The burgers that one way to place a roll leaves."""

    closed: list[str]
    points: int  # of the closed one
    open: list[str]


class DiceChoice(TypedDict):
    """A roll with a filling that fits both this burger and the next."""

    faces: list[int]
    filling: str
    this: DiceWay
    next: DiceWay


class DiceRace(TypedDict):
    """Where the active seat stands in the final round or a tie-break, with the points of this turn."""

    standing: Literal["won", "leads", "level", "needs"]
    needs: int  # more points, to lead alone


class DiceViewJson(TypedDict):
    turn: int  # how many are finished
    active: int | None
    stage: DiceStage
    waiting: list[int]  # who plays after this turn, in the final round or a tie-break
    totals: list[int]
    sheet: list[tuple[int, int, bool, DiceStage]]  # a line a turn: seat, points, bust, stage
    points: int  # what stopping would bank
    noted: int  # how much of that was noted when the dice ran out
    points_to_lead: int | None
    race: DiceRace | None
    at_stake: int  # what a bust would cost
    stopping: DiceStopping | None
    won: bool  # the last to play already leads alone
    first_roll: bool
    closed: list[list[str]]
    closed_scores: list[int]  # what each of those is worth
    fewest_points: int  # what the smallest burger is worth
    open: list[str] | None
    waste: list[int]
    waste_room: int  # this many more dice in the waste are a bust
    can_bust: bool  # whether one roll has that many dice
    unused: int
    out_of_dice: bool  # another roll first notes the closed burgers, and takes their dice back
    choice: DiceChoice | None


class DiceRolled(TypedDict):
    key: Literal["dice.rolled", "dice.no_bun"]
    seat: int
    faces: list[int]
    ingredients: list[str]


class DieStep(TypedDict):
    face: int
    to: DieSpot


DicePlacedKey = Literal["dice.placed", "dice.placed.closed", "dice.placed.wasted", "dice.placed.closed.wasted"]


class DicePlaced(TypedDict):
    key: DicePlacedKey
    seat: int
    steps: list[DieStep]
    points: int  # of the burger that was closed, or 0
    count: int  # of wasted dice


class DiceTurnEnded(TypedDict):
    key: Literal["dice.banked", "dice.bust", "dice.bust.keeps"]
    seat: int
    count: int  # of points banked
    total: int


class DiceAnnounced(TypedDict):
    key: Literal["dice.noted", "dice.final_round", "dice.tie_break"]
    seat: int
    count: int  # of points: those noted, or the leading total


DiceEvent = DiceRolled | DicePlaced | DiceTurnEnded | DiceAnnounced | ResignedEvent

# The fewest points with which stopping is best, or None to roll on. Like every chart, it goes by the dice in the waste,
# and then by the dice on the open burger: 0 for none, 1 for a bun, and up to 5.
StopChart = list[list[int | None]]


class DiceStrategyCard(TypedDict):
    lines: list[Phrase]  # the rules of thumb
    chance: float  # how often they beat a perfect player, when a coin decides who begins
    loss: float  # 0.5 less that
    mean_points: float  # of a turn played by them


class DiceStrategy(TypedDict):
    """The strategy page, for two players."""

    rules: Rules
    first_player: float  # the first player's chance between perfect players
    best_mean_points: float  # of a turn played for points alone
    bust: list[list[float]]  # a chart of the chance that the next roll busts
    open_labels: list[Phrase]  # one for each column of a chart
    stop_at: StopChart  # at 0 to 0
    totals: list[int]
    stop_at_by_totals: list[list[StopChart]]  # by one's own place in `totals`, and then by the other player's
    before_dice_run_out: bool  # noted points are safe, so the charts hold only until the dice first run out
    card: DiceStrategyCard
