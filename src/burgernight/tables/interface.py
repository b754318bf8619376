"""The way in: everything that a caller can ask of tables. A server's routes only pass requests on to it.

Each method raises BadInput if it refuses, and then nothing has changed. One that changes a table returns once the
change is stored. docs/api.md says what each does for a player.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from burgernight.core.errors import BadInput
from burgernight.core.game import Setup, find_game
from burgernight.core.images import image_header, is_image_id
from burgernight.core.look import check_total
from burgernight.core.record import dump_record
from burgernight.core.shapes import Json
from burgernight.core.text import phrase
from burgernight.tables import keys, lobby, opening, real_dice, requests, retries
from burgernight.tables.keys import TokenHashes
from burgernight.tables.limits import Allowance
from burgernight.tables.live import Decide, LiveTable
from burgernight.tables.loading import readable_token_hashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.registry import Registry
from burgernight.tables.rematches import open_rematch
from burgernight.tables.seats import STAND_IN_LEVEL, WantedSeat
from burgernight.tables.shapes import (
    Created,
    Opening,
    Reaction,
    RetryLesson,
    Snapshot,
    SomeOptions,
    TableHint,
    TableRules,
)


class Tables:
    """Making, finding and closing tables."""

    def __init__(self, registry: Registry, allowance: Allowance | None = None) -> None:
        self._registry = registry
        self._services = registry.services
        self._allowance = allowance or Allowance()

    async def new_table(
        self,
        game: str,
        seats: Sequence[WantedSeat],
        rules: Mapping[str, object] | None = None,
        deck: Json | None = None,
        options: SomeOptions | None = None,
        real_dice: bool = False,
    ) -> Created:
        self._allowance.spend_new_table()
        setup = find_game(self._services.games, game).setup(len(seats), rules, deck, real_dice)
        return await self._create(*opening.for_new_table(setup, seats, options or {}), await self._images_of(setup))

    async def _images_of(self, setup: Setup) -> Mapping[str, bytes]:
        """A deck need not bring those that are stored already."""
        if setup.deck is None:
            return {}
        look = setup.deck.look
        images: dict[str, bytes] = dict(look.images)
        if lacking := [name for name in look.image_ids() if name not in images]:
            images |= await self._services.store.read_images(lacking)
        if len(images) < len(look.image_ids()):
            raise BadInput(phrase("look.gone"))
        check_total(images)
        return images

    async def new_lesson(self, game: str, learner: WantedSeat, options: SomeOptions | None = None) -> Created:
        self._allowance.spend_new_table()
        return await self._create(
            *opening.for_lesson(find_game(self._services.games, game), learner, options or {}), {}
        )

    async def new_retry(
        self,
        so_far: retries.GameSoFar,
        lesson: RetryLesson | None = None,
        bot: str | None = None,
        options: SomeOptions | None = None,
    ) -> Created:
        self._allowance.spend_new_table()
        setup = so_far.setup(find_game(self._services.games, so_far.game))
        entry, tokens = retries.first_entry(setup, so_far, lesson, bot or STAND_IN_LEVEL, options or {})
        return await self._create(entry, tokens, await self._images_of(setup))

    async def _create(self, first_entry: Opening, tokens: list[str | None], images: Mapping[str, bytes]) -> Created:
        return {"id": (await self._registry.create(first_entry, images)).table.id, "tokens": tokens}

    def describe_deck(self, game: str, deck: Json | None) -> Mapping[str, object]:
        """Before there is a table. None is the bundled deck."""
        found = find_game(self._services.games, game)
        if found.read_deck is None or found.about_deck is None:
            raise Refusal(404, "no_deck", title=found.title)
        return found.about_deck(found.read_deck(deck))

    async def image(self, image_id: str) -> tuple[bytes, str]:
        """Its bytes, and its media type."""
        found = await self._services.store.read_images([image_id]) if is_image_id(image_id) else {}
        if header := image_header(found.get(image_id, b"")):
            return found[image_id], header.media_type
        raise Refusal(404, "no_picture")

    async def find_by_code(self, typed: str) -> str:
        self._allowance.spend_guess()
        code = keys.read_code(typed)
        table_id = await self._services.store.table_with_code(code) if code else None
        if table_id is None:
            raise Refusal(404, "no_code")
        self._allowance.refund_guess()
        return table_id

    async def at(
        self, table_id: str, caller: TokenHashes, since: int | None = None, refresh: bool = True
    ) -> "TableHandle":
        """For one request. Its snapshot has the events after number `since`."""
        live = await self._registry.get(table_id, refresh)
        live.presence.note_request(caller)
        return TableHandle(self._registry, self._allowance, live, caller, since)

    async def close(self, table_id: str, caller: TokenHashes) -> None:
        try:
            live = await self._registry.get(table_id)
        except Refusal as refusal:
            if refusal.status == 500:
                await self._close_damaged(table_id, caller)
            elif refusal.status != 410:
                raise
        else:
            await live.submit(lambda table: requests.close(table, caller, stuck=live.is_full()))

    async def _close_damaged(self, table_id: str, caller: TokenHashes) -> None:
        """Any of its players can, and anyone with its link if even their tokens are unreadable. Nothing is deleted."""
        store = self._services.store
        rows = await store.read(table_id)
        if not rows:
            raise Refusal(404, "no_table")
        players = readable_token_hashes(rows)
        if players and not players & caller:
            raise Refusal(401, "unknown_token" if caller else "no_token")
        await store.append(table_id, rows[-1][0] + 1, {"kind": "close", "at": self._services.clock.date()})


class TableHandle:
    """One table, as one caller may see and change it."""

    def __init__(
        self, registry: Registry, allowance: Allowance, live: LiveTable, caller: TokenHashes, since: int | None
    ) -> None:
        self.live = live
        self._registry = registry
        self._allowance = allowance
        self._caller = caller
        self._since = since

    async def _move(self, decide: Decide) -> Snapshot:
        await self.live.submit(decide)
        return self.live.snapshot(self._caller, self._since)

    async def _change(self, decide: Decide) -> Snapshot:
        """Unlike a move, this could be asked for without end."""
        self._allowance.spend_change(self.live.table.id)
        return await self._move(decide)

    # Looking

    def look(self) -> Snapshot:
        if self._caller:
            self.live.table.require_seats(self._caller)
        return self.live.snapshot(self._caller, self._since)

    def rules(self) -> TableRules:
        table = self.live.table
        deck = table.game.about_deck(table.deck) if table.game.about_deck else None
        return {"rules": table.rules, "rules_version": table.rules_version, "deck": deck}

    async def record_file(self) -> tuple[str, str]:
        """A name for its file, and its text. It holds the seed, so it is refused until the game is over."""
        table = self.live.table
        match = table.require_match("over")
        if ids := table.look.image_ids():
            match = match.copy()
            images = await self._registry.services.store.read_images(ids)
            match.setup = replace(match.setup, deck=table.deck.with_look(table.look.with_images(images)))
        return f"burgernight-{table.game.name}-{table.id[:8]}.json", dump_record(match)

    async def hint(self) -> TableHint:
        """NotReady if it takes long."""
        table, step = self.live.table, self.live.table.step
        match = requests.require_turn(table, self._caller, step)
        if not table.options["hints"]:
            raise Refusal(403, "no_hints")
        view = match.state.view(match.state.actor)
        return {"step": step, **await self._registry.services.slow_work.hint(match.setup, view, (table.id, step))}

    # Playing

    async def act(self, step: int, action: str) -> Snapshot:
        return await self._move(lambda table: requests.act(table, self._caller, step, action))

    async def finish(self, step: int) -> Snapshot:
        return await self._move(lambda table: requests.finish(table, self._caller, step))

    async def undo(self, step: int) -> Snapshot:
        take_back = real_dice.take_back if self.live.table.real_dice else requests.undo
        return await self._change(lambda table: take_back(table, self._caller, step))

    async def enter(self, step: int, entry: str) -> Snapshot:
        return await self._move(lambda table: real_dice.enter(table, self._caller, step, entry))

    async def correct(self, step: int, turn: int, entries: list[str], drop_later_turns: bool = False) -> Snapshot:
        return await self._change(
            lambda table: real_dice.correct(table, self._caller, step, turn, entries, drop_later_turns)
        )

    async def rematch(self, invite: bool = False, level_change: int = 0) -> str:
        """The next table's id."""

        async def create(first_entry: Opening) -> LiveTable:
            self._allowance.spend_new_table()
            return await self._registry.create(first_entry, {})

        return await open_rematch(self._registry.get, create, self.live, self._caller, invite, level_change)

    # The people at the table

    async def set_options(self, changes: SomeOptions) -> Snapshot:
        return await self._change(lambda table: requests.set_options(table, self._caller, changes))

    def react(self, reaction: Reaction) -> None:
        table = self.live.table
        mine, actor = table.require_seats(self._caller), table.actor
        seat = actor if actor is not None and actor in mine else mine[0]
        self._allowance.spend_reaction(table.id, seat)
        self.live.show_reaction(seat, reaction)
        self._registry.services.peers.tell_reaction(table.id, seat, reaction)

    async def resign(self, seat: int) -> Snapshot:
        return await self._change(lambda table: requests.resign(table, self._caller, seat))

    async def stand_in(self, seat: int, on: bool) -> Snapshot:
        return await self._change(
            lambda table: requests.stand_in(table, self._caller, seat, on, self.live.is_away(seat))
        )

    async def hand_seat_back(self, seat: int) -> str:
        """The seat's new token."""
        token = keys.new_token()
        await self._change(
            lambda table: requests.hand_back(table, self._caller, seat, keys.hash_token(token), self.live.is_away(seat))
        )
        return token

    async def change_device(self, seat: int, token: str) -> None:
        await self._change(lambda table: requests.change_device(table, self._caller, seat, keys.hash_token(token)))

    # The lobby

    async def join(
        self, name: str, character: str | None = None, luck: str | None = None, token: str | None = None
    ) -> str:
        """The seat's token. With one that the caller made up, asking twice is safe."""
        token = token or keys.new_token()
        token_hash = keys.hash_token(token)
        await self._change(lambda table: lobby.join(table, name, character, luck, token_hash))
        return token

    async def add_seat(self, wanted: WantedSeat) -> Snapshot:
        return await self._change(lambda table: lobby.add_seat(table, self._caller, wanted))

    async def change_seat(self, seat: int, wanted: WantedSeat) -> Snapshot:
        return await self._change(lambda table: lobby.change_seat(table, self._caller, seat, wanted))

    async def remove_seat(self, seat: int) -> Snapshot:
        return await self._change(lambda table: lobby.remove_seat(table, self._caller, seat))

    async def reorder(self, order: list[int]) -> Snapshot:
        return await self._change(lambda table: lobby.reorder(table, self._caller, order))

    async def set_head_start(self, amounts: list[int]) -> Snapshot:
        return await self._change(lambda table: lobby.set_head_start(table, self._caller, amounts))

    async def start(self, luck: str | None = None) -> Snapshot:
        return await self._change(lambda table: lobby.start(table, self._caller, luck))
