"""Which build this is."""

from burgernight.core import loop


def build_name() -> str:
    return "pure Python" if loop.__file__.endswith(".py") else "compiled"
