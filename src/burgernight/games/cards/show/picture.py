"""Big Fat Burger in a notebook."""

from collections.abc import Sequence
from typing import Final

from burgernight.games.art.picture import CREAM, DARK_FELT, MUSTARD, Picture
from burgernight.games.cards.rules.mat import ROWS, TRACKS
from burgernight.games.cards.rules.shapes import CardsViewJson, OrderJson
from burgernight.games.cards.show.words import money, tip_words

_WIDTH: Final = 760
_COLUMN: Final = 162
_ROW: Final = 60
_LEFT: Final = 104


def draw(seen: CardsViewJson, names: Sequence[str], description: str) -> str:
    picture = Picture(seen["kinds"])
    for row, tip in enumerate(seen["tips"]):
        picture.text(f"Row {row + 1} tip", 12, 34 + row * _ROW, 90, 11, MUSTARD)
        picture.text(tip_words(seen["tip_amounts"][tip]), 12, 50 + row * _ROW, 92, 11, CREAM)
        for track in range(TRACKS):
            picture.box(_LEFT + track * _COLUMN, 12 + row * _ROW, _COLUMN - 6, _ROW - 6, DARK_FELT)
    for order in seen["orders"]:
        _draw_order(picture, order)
    y = 16 + ROWS * _ROW
    picture.text("Last round!" if seen["last_round"] else "Piles", 12, y + 28, 92, 13, MUSTARD)
    for number, pile in enumerate(seen["piles"]):
        x = _LEFT + number * _COLUMN
        picture.box(x, y, _COLUMN - 6, 46)
        picture.foods([pile["ingredient"]] if pile["ingredient"] else [], x + 5, y + 4, 38, 38)
        picture.text(f"{number + 1}: {pile['ingredient'] or '-'}", x + 48, y + 20, 104)
        picture.text(f"{pile['size']} left" + f", track {pile['track']}" * bool(pile["track"]), x + 48, y + 36, 106, 11)
    y += 56
    for seat, holder in enumerate(seen["players"]):
        picture.box(12, y, _WIDTH - 26, 38, MUSTARD if seat == seen["active"] else CREAM)
        picture.avatar(seat, 16, y + 2, 34)
        picture.text(names[seat], 56, y + 24, 150, 14)
        picture.text(money(holder), 210, y + 24, 100, 14)
        picture.text(f"Tokens: {holder['tokens']}, Specials: {holder['specials']}", 300, y + 24, 170, 12)
        picture.foods(holder["ingredients"], 470, y + 4, 30, 268)
        y += 44
    hand = seen["hand"] or []
    for number, special in enumerate(hand):
        x, top = 12 + number % 4 * 185, y + number // 4 * 44
        picture.box(x, top, 179, 38)
        picture.sprite("specials", special["effect"], x + 4, top + 3, 32)
        picture.text(special["name"], x + 42, top + 24, 134)
    return picture.svg(_WIDTH, y + (len(hand) + 3) // 4 * 44 + 6, description)


def _draw_order(picture: Picture, order: OrderJson) -> None:
    x, y = _LEFT + (order["track"] - 1) * _COLUMN, 12 + (order["row"] - 1) * _ROW
    picture.box(x, y, _COLUMN - 6, _ROW - 6)
    picture.sprite("people", f"customer-{order['card'] % 4 + 1}-{order['row']}", x + 2, y + 2, 32)
    picture.text(order["space"], x + 9, y + 48, 30, 11)
    picture.text(f"${order['value']} {order['name']}", x + 34, y + 18, 126, 11)
    picture.foods(order["recipe"], x + 36, y + 26, 22, 116 if order["owner"] is None else 90)
    if order["owner"] is not None:
        picture.avatar(order["owner"], x + 128, y + 25, 26)
