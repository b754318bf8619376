"""The templates of the lab's HTML pages."""

import jinja2


def templates_in(folder: str) -> jinja2.Environment:
    """Every value is escaped, and one that is missing is an error."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader("burgernight.lab", folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
