"""The former name of json_input."""

from burgernight.core.json_input import field_of, optional_field, parse_json

__all__ = ["field_of", "optional_field", "parse_json"]
