// This device's seats at one table: getting their tokens, keeping them, and noticing when one is gone.

import { call, randomText, refusalOf } from "../lib/api.js";
import { noteHelp, noteResult } from "../lib/climb.js";
import { forgetToken, hasUnsaved, knownTable, rememberSnapshot, rememberTable, tokensOfRun } from "../lib/device.js";
import { toast } from "../lib/sheet.js";
import { t } from "../lib/text.js";

/** @import {Snapshot} from "../lib/types.js" */
/** @import TableScreen from "./screen.js" */

export class OwnSeats {
  /** The key of a sentence on why this device is only watching, if that could be a surprise. */
  whyWatching = "";
  /** A try whose answer was lost is made again with the same token. */
  #joiningWith = "";
  #lookedInRun = false;

  /** @param {TableScreen} screen @param {string} id */
  constructor(screen, id) {
    this.screen = screen;
    this.id = id;
    if (history.state?.tokens) rememberTable(id, { tokens: history.state.tokens });
  }

  get tokens() {
    return knownTable(this.id)?.tokens ?? [];
  }

  /** Show the server the tokens that this device now holds. */
  connect() {
    const { connection, television } = this.screen;
    connection[television ? "televisionTokens" : "tokens"] = this.tokens;
    connection.reconnect();
  }

  /** Replace a token that came by link, so that the device that it came from no longer has the seat.
   * @param {string} token */
  async moveHere(token) {
    const fresh = randomText();
    try {
      const { seat } = await call("GET", `tables/${this.id}`, { tokens: [token] });
      rememberTable(this.id, { tokens: [fresh] });
      this.connect();
      await call("PUT", `tables/${this.id}/seats/${seat}/token`, { tokens: [token], body: { token: fresh } });
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal.status !== 401) toast(refusal.message);
    }
    this.connect();
  }

  /** The token is made and kept here first, so that the seat is this device's even if no answer comes.
   * @param {{name: string, character: string}} player */
  async join(player) {
    this.#joiningWith ||= randomText();
    const token = this.#joiningWith;
    rememberTable(this.id, { tokens: [token] });
    try {
      await call("POST", `tables/${this.id}/join`, { body: { ...player, luck: randomText(), token } });
      this.#joiningWith = "";
    } catch (error) {
      const { status } = refusalOf(error);
      if (status >= 400 && status < 500) forgetToken(this.id, token);
      throw error;
    } finally {
      this.connect();
    }
    await this.screen.connection.send("GET", "");
  }

  /** @param {Snapshot} table @param {Snapshot | null} before */
  follow(table, before) {
    if (!this.#lookedInRun && table.game_number > 1 && !knownTable(this.id)?.game) {
      this.#lookedInRun = true;
      const tokens = tokensOfRun(table);
      if (tokens.length) {
        rememberTable(this.id, { tokens });
        this.connect();
      }
    }
    if (this.screen.television) return;
    if (table.mine.length) this.#keep(table, before);
    else this.whyWatching = this.#explain(table, before) || this.whyWatching;
  }

  /** @param {Snapshot} table @param {Snapshot | null} before */
  #keep(table, before) {
    this.whyWatching = "";
    if (table.mine.length > (before?.mine.length ?? 0)) this.#joiningWith = "";
    rememberSnapshot(table, { invited: false });
    if (table.actor !== null && table.mine.includes(table.actor) && table.seats[table.actor].standing_in)
      noteHelp(table);
    noteResult(table);
    // The tab's history outlives a reload, also where the browser lets a page store nothing else.
    if (hasUnsaved() && String(history.state?.tokens) !== String(this.tokens))
      history.replaceState({ tokens: this.tokens }, "");
  }

  /** @param {Snapshot} table @param {Snapshot | null} before */
  #explain(table, before) {
    const known = knownTable(this.id);
    if (known?.game && known.status !== "over" && !this.whyWatching) {
      rememberTable(this.id, { status: "unseated" });
      return table.status === "lobby" || known.status === "lobby" ? "notice.removed" : "notice.seat_lost";
    }
    if (before?.status === "lobby" && table.status === "playing") return "notice.too_late";
    return !before && !this.whyWatching && known?.tokens.length && table.game_number === 1 ? "notice.old_link" : "";
  }

  /** The server knows which token is this seat's, and the device does not. @param {number} seat */
  async tokenOf(seat) {
    for (const token of this.tokens) {
      const answer = await call("GET", `tables/${this.id}`, { tokens: [token] }).catch(refusalOf);
      if ("seat" in answer && answer.seat === seat) return token;
    }
    toast(t("net.unreachable"));
    return null;
  }
}
