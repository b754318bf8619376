"""The unguessable things: table ids, short codes, seat tokens and seeds."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Final

# No vowels, so no words, and nothing that looks like something else.
CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ23456789"
CODE_LENGTH: Final = 6

# The hashes of the seat tokens that a request came with. A spectator has none.
TokenHashes = frozenset[str]


def new_table_id() -> str:
    return secrets.token_hex(12)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_seed() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """A plain hash is enough, because a token is 192 random bits and not a password."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def hashes_of(tokens: Iterable[str]) -> TokenHashes:
    return frozenset(hash_token(token.strip()) for token in tokens if token.strip())
