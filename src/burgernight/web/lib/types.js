// The shapes that the server sends. docs/api.md describes them.

/** @typedef {{key: string, [value: string]: any}} Phrase */
/** @typedef {Phrase & {n: number, at_move?: number, kept_moves?: number, replayed?: TableEvent[]}} TableEvent */

/**
 * @typedef {object} Seat
 * @property {string | null} name null for an open seat
 * @property {string | null} character
 * @property {string | null} bot
 * @property {boolean} present
 * @property {boolean} standing_in
 * @property {boolean} resigned
 * @property {number} wins
 */

/** @typedef {{pace: number, turn_clock: number | null, hints: boolean}} Options */
/** @typedef {{seat: number, entries: string[], finished: boolean}} EnteredTurn */
/** @typedef {{scores: number[], standings: number[][], winners: number[]}} Result */

/**
 * @template [View=any]
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {string} game
 * @property {number} version
 * @property {number} step
 * @property {"lobby" | "playing" | "over" | "closed"} status
 * @property {boolean} over
 * @property {number | null} actor
 * @property {number | null} seat whose view this is
 * @property {number[]} mine the seats that this device holds
 * @property {number | null} host
 * @property {number | null} absent_host who gets the host's role back on returning
 * @property {Seat[]} seats
 * @property {Record<string, any>} rules
 * @property {Options} options
 * @property {boolean} online
 * @property {number} game_number
 * @property {string | null} code
 * @property {string | null} commitment null where people or a script supply the luck
 * @property {boolean} real_dice
 * @property {EnteredTurn[]} [turns] with real dice
 * @property {{say: Phrase | null, done: number, of: number}} [lesson] in a guided game
 * @property {number | null} solving how far the solve that a bot waits for has got
 * @property {boolean} queued whether that solve is waiting for others to finish
 * @property {number | null} seconds_left
 * @property {string} first_game of this run of rematches
 * @property {string | null} rematch
 * @property {number | null} rematch_by
 * @property {boolean} can_review
 * @property {string[]} actions
 * @property {Record<string, Phrase>} refusals
 * @property {boolean} can_undo
 * @property {View} view
 * @property {Result | null} result
 * @property {TableEvent[]} events
 * @property {number} last_event
 */

/** @typedef {{name: string, default: number | string, min?: number, max?: number, choices?: string[]}} HouseRule */

/**
 * @typedef {object} GameInfo
 * @property {string} title
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {string[]} bots
 * @property {string[]} characters
 * @property {HouseRule[]} house_rules
 * @property {boolean} coach
 * @property {boolean} strategy
 * @property {boolean} lesson
 * @property {boolean} real_dice
 * @property {boolean} decks
 */

/**
 * @typedef {object} ServerInfo
 * @property {string} version
 * @property {string | null} address where other devices reach the server
 * @property {Record<string, string>} languages
 * @property {number} max_name_length
 * @property {number} max_file_bytes
 * @property {number} away_seconds
 * @property {Record<string, GameInfo>} games
 */

/**
 * @typedef {{step: number, action: string, words: Phrase, why: Phrase, exact: boolean,
 *   chances: Record<string, number>, bust: number | null}} Hint
 * @typedef {{move: number, own_turn: number, seat: number, played_words: Phrase, best_words: Phrase, best: string,
 *   cost: number, why: Phrase}} Decision
 * @typedef {{exact: boolean, start: number[], players: {luck: number, error: number}[],
 *   graph: {move: number, chances: number[]}[], decisions: Decision[]}} Review
 * @typedef {{game: string, rules: Record<string, any>, seats: Seat[], result: Result | null, can_review: boolean,
 *   remarks: Phrase[],
 *   frames: {move: number, actor: number | null, view: any, events: TableEvent[], resigned: number[]}[]}} Replay
 */

export {};
