"""What each kind of Ingredient looks like, on the screen, in a notebook and in print. web/art/food.svg has the art."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from burgernight.core.players import is_taken


class IngredientArt(NamedTuple):
    icon: str
    layer: str  # in a burger
    colour: str  # for an icon or a layer that has none of its own
    mark: str = ""  # the letters on a plain shape


# Each picture, with what else people call it, and the colour of its layer if it has no layer of its own.
_BURGER_FOODS: Final = {
    "bun": ("buns roll bułka", "#e9a84a"),
    "patty": ("patties beef burger meat kotlet mięso wołowina", None),
    "cheese": ("cheddar ser", None),
    "lettuce": ("salad sałata", None),
    "tomato": ("tomatoes pomidor pomidory", None),
    "onion": ("onions cebula", None),
    "bacon": ("bekon boczek", None),
    "ketchup": ("sauce keczup sos", None),
    "pickle": ("pickles gherkin cucumber ogórek ogórki", None),
    "egg": ("eggs jajko jajo", "#fffdf6"),
    "mushroom": ("mushrooms pieczarka pieczarki grzyb grzyby", "#c9a27e"),
    "chili": ("chilli jalapeno jalapeño pepper peppers papryka papryczka", "#e0391f"),
    "pineapple": ("ananas", "#ffdf4d"),
    "avocado": ("guacamole awokado", "#b5d458"),
    "chicken": ("kurczak", "#dd9a45"),
}
_FOODS: Final = _BURGER_FOODS | {
    "salmon": ("łosoś", "#ff8a5c"),
    "tuna": ("tuńczyk", "#c9304a"),
    "rice": ("ryż", "#fffdf6"),
    "nori": ("seaweed wodorosty", "#35603f"),
    "shrimp": ("shrimps prawn prawns krewetka krewetki", "#ff9f80"),
}
_FOOD_CALLED: Final = {name: food for food, (others, _) in _FOODS.items() for name in (food, *others.split())}
# With one of these, anything is a burger.
_BASES: Final = {"patty", "patties", "burger", "kotlet", "bun", "buns", "bułka"}
_SHAPES: Final = 4
# As many as leave no two of a deck's 16 kinds with the same shape and colour.
_COLOURS: Final = ("#9b59d0", "#f08a3c", "#3d8fd9", "#e85a9b", "#2fb5a3", "#8a5a2b", "#d9c02e")
# From the bottom up. web/lib/art.js stacks them alike.
_STACKING: Final = ("patty", "cheese", "bacon", "other", "ketchup", "tomato", "pickle", "onion", "lettuce")


@lru_cache(maxsize=32)
def art_of(kinds: tuple[str, ...]) -> Mapping[str, IngredientArt]:
    """No two kinds look alike. A picture goes to its own name first, and then to a name such as "fried egg"."""
    foods = {kind: kind.lower() for kind in kinds if kind.lower() in _FOODS}
    names = [(kind, kind.lower()) for kind in kinds]
    names += [(kind, word) for kind in kinds for word in reversed(_words(kind))]
    for kind, name in names:
        if kind not in foods and name in _FOOD_CALLED and _FOOD_CALLED[name] not in foods.values():
            foods[kind] = _FOOD_CALLED[name]
    found = {}
    for kind, food in foods.items():
        colour = _FOODS[food][1]
        found[kind] = IngredientArt(food, "other" if colour else food, colour or "#3a1d12")
    for number, kind in enumerate(kind for kind in kinds if kind not in foods):
        mark = _free_mark(kind, [art.mark for art in found.values()])
        found[kind] = IngredientArt(f"other-{number % _SHAPES + 1}", "other", _COLOURS[number % len(_COLOURS)], mark)
    return found


def _free_mark(kind: str, taken: list[str]) -> str:
    """Its first letter with the earliest other one that tells it apart, or else with a number."""
    letters = [letter for letter in kind if letter.isalnum()] or [kind[0]]
    seconds = [*(letters[1:] or [""]), *map(str, range(2, len(taken) + 3))]
    return next(mark for second in seconds if not is_taken(mark := letters[0] + second, taken))


def is_burger(recipe: Iterable[str], kinds: tuple[str, ...]) -> bool:
    """Whether an Order is drawn as one, and not as a plate of its Ingredients. `kinds` are all of its deck's."""
    own = set(recipe)
    return own <= _fillings(kinds) or any(_BASES & set(_words(kind)) for kind in own)


@lru_cache(maxsize=32)
def _fillings(kinds: tuple[str, ...]) -> frozenset[str]:
    """Cucumber and avocado make a burger in a deck that has patties, but not in one of sushi."""
    foods = {kind: {_FOOD_CALLED.get(word) for word in _words(kind)} & _BURGER_FOODS.keys() for kind in kinds}
    has_burgers = all(foods.values()) or any(found & {"patty", "bun"} for found in foods.values())
    return frozenset(kind for kind in kinds if has_burgers and foods[kind])


def _words(kind: str) -> list[str]:
    return re.findall(r"\w+", kind.lower())


def stacked(recipe: Iterable[IngredientArt]) -> list[IngredientArt]:
    return sorted(recipe, key=lambda art: _STACKING.index(art.layer))
