// Made by `python run.py types` from the server's OpenAPI description. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    AboutDeck: {
      title?: string;
      pictures?: components["schemas"]["PictureJson"][];
      images?: components["schemas"]["ImageJson"][];
      bundled: boolean;
      own_names: boolean;
      cards: number;
      looks: { [key: string]: string[] };
      ingredients: components["schemas"]["AboutIngredient"][];
      orders: components["schemas"]["AboutOrder"][];
      specials: components["schemas"]["SpecialCardJson"][];
    };
    AboutIngredient: { kind: string; copies: number; tracks: number[] };
    AboutOrder: { name: string; recipe: string[]; value: number; copies: number; burger: boolean };
    Action: { step: number; action: string };
    AmountEvent: {
      key: "cards.tip.dollars" | "cards.tip.specials" | "cards.tip.ingredients" | "cards.head_start";
      seat: number;
      count: number;
    };
    AtStep: { step: number };
    CardJson: { ingredient: string; track: number | null; order: string; recipe: string[]; value: number };
    CardsSeatEvent: { key: "cards.turn" | "cards.special" | "cards.reshuffled"; seat: number };
    CardsViewJson: {
      turn: number;
      active: number | null;
      task: string | null;
      picking: ("order" | "ingredient") | null;
      space: string | null;
      serving: string | null;
      stood_in: string[];
      actions_taken: ("draw" | "fulfil" | "special")[];
      actions_left: number;
      must_reserve: boolean;
      to_give: number;
      last_round: boolean;
      last_seat: number;
      decided_by: ("dollars" | "ingredients" | "specials" | "shared") | null;
      takings?: components["schemas"]["TakingsJson"][];
      hand_limit: number;
      fine: number;
      tracks: number;
      kinds: { [key: string]: string };
      looks: { [key: string]: string[] };
      tips: ("dollars" | "two_specials" | "choice" | "one_special" | "none")[];
      tip_amounts: { [key: string]: components["schemas"]["TipJson"] };
      piles: components["schemas"]["PileJson"][];
      orders: components["schemas"]["OrderJson"][];
      players: components["schemas"]["HoldingsJson"][];
      discarded: number;
      special_deck: number;
      used_specials: number;
      in_play: components["schemas"]["SpecialJson"][];
      hand: components["schemas"]["SpecialJson"][] | null;
    };
    ChoiceRuleJson: { name: string; default: string; choices: string[] };
    ClientMessage: components["schemas"]["Hello"] | components["schemas"]["Ping"] | components["schemas"]["LiveAction"];
    Correction: { step: number; entries: string[]; drop_later_turns?: boolean };
    Created: { id: string; tokens: (string | null)[] };
    DeckJson: {
      title?: string;
      pictures?: components["schemas"]["PictureJson"][];
      images?: components["schemas"]["ImageJson"][];
      cards: components["schemas"]["CardJson"][];
      specials: components["schemas"]["SpecialCardJson"][];
    };
    DiceAnnounced: { key: "dice.noted" | "dice.final_round" | "dice.tie_break"; seat: number; count: number };
    DiceChoice: {
      faces: number[];
      filling: string;
      this: components["schemas"]["DiceWay"];
      next: components["schemas"]["DiceWay"];
    };
    DicePlaced: {
      key: "dice.placed" | "dice.placed.closed" | "dice.placed.wasted" | "dice.placed.closed.wasted";
      seat: number;
      steps: components["schemas"]["DieStep"][];
      points: number;
      count: number;
    };
    DiceRace: { standing: "won" | "leads" | "level" | "needs"; needs: number };
    DiceRolled: { key: "dice.rolled" | "dice.no_bun"; seat: number; faces: number[]; ingredients: string[] };
    DiceStrategy: {
      rules: { [key: string]: number | string };
      first_player: number;
      best_mean_points: number;
      bust: number[][];
      open_labels: components["schemas"]["Phrase"][];
      stop_at: (number | null)[][];
      totals: number[];
      stop_at_by_totals: (number | null)[][][][];
      before_dice_run_out: boolean;
      card: components["schemas"]["DiceStrategyCard"];
    };
    DiceStrategyCard: { lines: components["schemas"]["Phrase"][]; chance: number; loss: number; mean_points: number };
    DiceTurnEnded: { key: "dice.banked" | "dice.bust" | "dice.bust.keeps"; seat: number; count: number; total: number };
    DiceViewJson: {
      turn: number;
      active: number | null;
      stage: "main" | "final_round" | "tie_break";
      waiting: number[];
      totals: number[];
      sheet: [number, number, boolean, "main" | "final_round" | "tie_break"][];
      points: number;
      noted: number;
      points_to_lead: number | null;
      race: components["schemas"]["DiceRace"] | null;
      at_stake: number;
      stopping: ("loses" | "ties" | "leads" | "wins") | null;
      won: boolean;
      first_roll: boolean;
      closed: string[][];
      closed_scores: number[];
      fewest_points: number;
      open: string[] | null;
      waste: number[];
      waste_room: number;
      can_bust: boolean;
      unused: number;
      out_of_dice: boolean;
      choice: components["schemas"]["DiceChoice"] | null;
    };
    DiceWay: { closed: string[]; points: number; open: string[] };
    DieStep: { face: number; to: "open" | "fill" | "close" | "waste" };
    EnteredTurn: { seat: number; entries: string[]; finished: boolean };
    Entry: { step: number; entry: string };
    GameDeck: components["schemas"]["DeckJson"];
    GameDeckSummary: components["schemas"]["AboutDeck"];
    GameEvent:
      | (
          | components["schemas"]["TableResultEvent"]
          | components["schemas"]["TableSeatEvent"]
          | components["schemas"]["TableHintsEvent"]
          | components["schemas"]["TableUndoEvent"]
          | components["schemas"]["TableCorrectionEvent"]
          | components["schemas"]["TableTakeBackEvent"]
        )
      | (
          | components["schemas"]["DiceRolled"]
          | components["schemas"]["DicePlaced"]
          | components["schemas"]["DiceTurnEnded"]
          | components["schemas"]["DiceAnnounced"]
          | components["schemas"]["ResignedEvent"]
        )
      | (
          | components["schemas"]["CardsSeatEvent"]
          | components["schemas"]["OwnSpecialEvent"]
          | components["schemas"]["SpecialPlayedEvent"]
          | components["schemas"]["OrderEvent"]
          | components["schemas"]["PaymentEvent"]
          | components["schemas"]["IngredientDealtEvent"]
          | components["schemas"]["IngredientDrawnEvent"]
          | components["schemas"]["OthersIngredientEvent"]
          | components["schemas"]["StoodInEvent"]
          | components["schemas"]["LayingEvent"]
          | components["schemas"]["LastRoundEvent"]
          | components["schemas"]["OrdersSwappedEvent"]
          | components["schemas"]["TokensSwappedEvent"]
          | components["schemas"]["AmountEvent"]
        );
    GameInfo: {
      title: string;
      min_seats: number;
      max_seats: number;
      bots: string[];
      levels: string[];
      characters: string[];
      house_rules: (components["schemas"]["NumberRuleJson"] | components["schemas"]["ChoiceRuleJson"])[];
      head_start: components["schemas"]["HeadStartJson"] | null;
      presets: { [key: string]: { [key: string]: number | string } };
      coach: boolean;
      strategy: boolean;
      lesson: boolean;
      puzzles: boolean;
      real_dice: boolean;
      decks: boolean;
    };
    GameRecord: {
      format: string;
      format_version: number;
      game: string;
      rules_version: number;
      rules: { [key: string]: number | string };
      players: components["schemas"]["RecordPlayer"][];
      resigned: number[];
      result: components["schemas"]["RecordResult"];
      moves: string[];
      resignations?: components["schemas"]["RecordResignation"][];
      real_dice?: boolean;
      luck?: components["schemas"]["RecordLuck"];
      deck?: components["schemas"]["GameDeck"];
    };
    GameStrategy: components["schemas"]["DiceStrategy"];
    GameView: components["schemas"]["DiceViewJson"] | components["schemas"]["CardsViewJson"];
    HeadStartJson: { max: number; half_of: string | null };
    HeadStarts: { amounts: number[] };
    Health: { status: "ok"; tables_in_memory: number };
    Hello: { type: "hello"; tokens?: string[]; since?: number; television?: boolean };
    HoldingsJson: { ingredients: string[]; tokens: number; specials: number; dollars: number | null; stack: number };
    ImageJson: { id: string; base64: string };
    IngredientDealtEvent: { key: "cards.dealt"; seat: number; ingredient: string };
    IngredientDrawnEvent: { key: "cards.drew"; seat: number; ingredient: string; pile: number };
    Joining: { name: string; character?: string | null; luck?: string | null; token?: string | null };
    LastRoundEvent: { key: "cards.last_round"; seat: number; pile: number };
    LayingEvent: { key: "cards.laying"; seat: number; pile: number; track: number };
    LessonJson: { say: components["schemas"]["Phrase"] | null; done: number; of: number };
    Link: { text: string };
    ListedSeat: { name: string | null; bot: string | null };
    ListedTable: {
      id: string;
      game: string | null;
      status: ("lobby" | "playing" | "over" | "closed") | "damaged";
      changed_at: number;
      online: boolean;
      seats: components["schemas"]["ListedSeat"][];
    };
    LiveAction: { step: number; action: string; type: "action"; id?: number | null };
    Mark: { of: string; id?: string; seat?: number };
    NewLesson: { game: string; name: string; character?: string | null; options?: components["schemas"]["Options"] };
    NewSeat: { name?: string | null; bot?: string | null; character?: string | null };
    NewTable: {
      game: string;
      seats: components["schemas"]["NewSeat"][];
      rules?: { [key: string]: number | string };
      deck?: components["schemas"]["GameDeck"] | null;
      options?: components["schemas"]["Options"];
      real_dice?: boolean;
    };
    NewToken: { token: string };
    NumberRuleJson: { name: string; default: number; min: number; max: number };
    Options: { pace?: number; turn_clock?: number | null; hints?: boolean };
    OrderEvent: {
      card: number;
      order: string;
      space: string;
      track: number;
      row: number;
      key: "cards.order" | "cards.reserved" | "cards.moved" | "cards.walked_out";
      seat: number;
    };
    OrderJson: {
      card: number;
      space: string;
      track: number;
      row: number;
      name: string;
      recipe: string[];
      value: number;
      owner: number | null;
      lacking: number | null;
      held: boolean[][];
      aid: string | null;
      servable: boolean;
    };
    OrdersSwappedEvent: { key: "cards.swapped_orders"; seat: number; orders: string[] };
    OthersIngredientEvent: {
      key: "cards.gave" | "cards.stole" | "cards.binned";
      seat: number;
      ingredient: string;
      other: number;
    };
    OwnSpecialEvent: { key: "cards.special.yours"; seat: number; special: string };
    OwnerInfo: { can_switch: boolean; addresses: string[] };
    PaymentEvent: {
      card: number;
      order: string;
      space: string;
      track: number;
      row: number;
      key: "cards.fulfilled" | "cards.fined";
      seat: number;
      count: number;
    };
    Phones: { on: boolean };
    Phrase: { key: string } & { [key: string]: unknown };
    PictureJson: { of: string; name: string; emoji?: string; image?: string };
    PileJson: { size: number; ingredient: string | null; track: number | null };
    Ping: { type: "ping" };
    PongMessage: { type: "pong"; version: number };
    Problem: { detail: string; reason: components["schemas"]["Phrase"] };
    PublicMoves: {
      step: number;
      rules: { [key: string]: number | string };
      rules_version: number;
      moves: string[];
      resignations: components["schemas"]["RecordResignation"][];
      deck?: components["schemas"]["GameDeck"];
    };
    Puzzle: {
      game: string;
      rules: { [key: string]: number | string };
      rules_version: number;
      deck?: components["schemas"]["GameDeckSummary"];
      characters: string[];
      seat: number;
      exact: boolean;
      repeated: boolean;
      frames: { [key: string]: components["schemas"]["PuzzleFrame"] };
      moves: { [key: string]: components["schemas"]["PuzzleMove"] };
      obvious: string;
      solutions: components["schemas"]["PuzzleSolution"][];
    };
    PuzzleFrame: {
      actor: number | null;
      view: components["schemas"]["GameView"];
      events: components["schemas"]["GameEvent"][];
      actions: string[];
      refusals: { [key: string]: components["schemas"]["Phrase"] };
    };
    PuzzleMove: { words: components["schemas"]["Phrase"][]; chance: number };
    PuzzleSolution: {
      move: string;
      why: components["schemas"]["Phrase"];
      marks: components["schemas"]["Mark"][];
      then: components["schemas"]["Phrase"][];
      gain: number;
      turn: components["schemas"]["PuzzleFrame"][];
    };
    QrCode: { rows: string[] };
    Reacting: { reaction: "clap" | "laugh" | "wow" | "oops" | "hurry" };
    ReactionMessage: { type: "reaction"; seat: number; reaction: "clap" | "laugh" | "wow" | "oops" | "hurry" };
    RecordLuck: { commitment: string; seed: string; contributions: string[] };
    RecordPlayer: { name: string; bot: string | null; character: string | null };
    RecordResignation: { seat: number; move: number };
    RecordResult: { over: boolean; scores: number[]; winners: number[] };
    RefusedMessage: {
      detail: string;
      reason: components["schemas"]["Phrase"];
      type: "refused";
      id: number | null;
      status: number;
    };
    Rematch: { invite?: boolean; level_change?: number };
    Replay: {
      game: string;
      rules: { [key: string]: number | string };
      rules_version: number;
      seats: components["schemas"]["ReplaySeat"][];
      result: components["schemas"]["ResultJson"] | null;
      can_review: boolean;
      frames: components["schemas"]["ReplayFrame"][];
      deck?: components["schemas"]["GameDeckSummary"];
      remarks: components["schemas"]["Phrase"][];
    };
    ReplayFrame: {
      move: number;
      actor: number | null;
      view: components["schemas"]["GameView"];
      events: components["schemas"]["GameEvent"][];
      resigned: number[];
    };
    ReplaySeat: { name: string; character: string | null; bot: string | null; resigned: boolean };
    ResignedEvent: { key: "table.resigned"; seat: number };
    ResultJson: { scores: number[]; standings: number[][]; winners: number[] };
    RetryJson: { move: number; at_start: boolean; lesson: components["schemas"]["RetryLesson"] | null };
    RetryLesson: {
      played_words: components["schemas"]["Phrase"];
      best: string;
      best_words: components["schemas"]["Phrase"];
      why: components["schemas"]["Phrase"];
      marks: components["schemas"]["Mark"][];
    };
    Review: {
      exact: boolean;
      start: number[];
      players: components["schemas"]["ReviewedPlayer"][];
      graph: components["schemas"]["ReviewPoint"][];
      decisions: components["schemas"]["ReviewedDecision"][];
      luckiest: number | null;
      luck_words: components["schemas"]["Phrase"];
      turning_point: components["schemas"]["TurningPoint"] | null;
    };
    ReviewPoint: { move: number; turn: number; chances: number[] };
    ReviewedDecision: {
      played: string;
      played_words: components["schemas"]["Phrase"];
      best: string;
      best_words: components["schemas"]["Phrase"];
      cost: number;
      why: components["schemas"]["Phrase"];
      marks: components["schemas"]["Mark"][];
      move: number;
      turn: number;
      own_turn: number;
      seat: number;
      times: number;
    };
    ReviewedPlayer: {
      name: string;
      luck: number;
      error: number;
      resigned: boolean;
      accuracy: number | null;
      fortune: number;
      luck_words: components["schemas"]["Phrase"];
      lessons: components["schemas"]["ReviewedDecision"][];
    };
    SeatJson: {
      name: string | null;
      character: string | null;
      bot: string | null;
      present: boolean;
      standing_in: boolean;
      resigned: boolean;
      wins: number;
    };
    SeatOrder: { order: number[] };
    ServerInfo: {
      version: string;
      languages: { [key: string]: string };
      max_name_length: number;
      max_file_bytes: number;
      max_deck_bytes: number;
      away_seconds: number;
      games: { [key: string]: components["schemas"]["GameInfo"] };
      address: string | null;
    };
    ServerMessage:
      | (
          | components["schemas"]["ReactionMessage"]
          | components["schemas"]["StoredMessage"]
          | components["schemas"]["RefusedMessage"]
          | components["schemas"]["PongMessage"]
        )
      | components["schemas"]["TableMessage"];
    Snapshot: {
      id: string;
      game: string;
      version: number;
      step: number;
      status: "lobby" | "playing" | "over" | "closed";
      over: boolean;
      actor: number | null;
      seat: number | null;
      mine: number[];
      host: number | null;
      absent_host: number | null;
      seats: components["schemas"]["SeatJson"][];
      rules: { [key: string]: number | string };
      options: components["schemas"]["TableOptions"];
      online: boolean;
      game_number: number;
      code: string | null;
      commitment: string | null;
      real_dice: boolean;
      first_game: string;
      rematch: string | null;
      rematch_by: number | null;
      actions: string[];
      refusals: { [key: string]: components["schemas"]["Phrase"] };
      can_undo: boolean;
      can_review: boolean;
      result: components["schemas"]["ResultJson"] | null;
      last_event: number;
      solving: number | null;
      queued: boolean;
      seconds_left: number | null;
      turns?: components["schemas"]["EnteredTurn"][];
      lesson?: components["schemas"]["LessonJson"];
      haste?: number;
      retry?: components["schemas"]["RetryJson"];
      own_look?: boolean;
      own_names?: boolean;
      view: components["schemas"]["GameView"] | Record<string, never>;
      events: (components["schemas"]["GameEvent"] & components["schemas"]["ToldEvent"] & { n: number })[];
    };
    SpecialCardJson: { name: string; effect: string; amount: number; copies: number };
    SpecialJson: { id: string; name: string; effect: string; amount: number };
    SpecialPlayedEvent: { key: "cards.played"; seat: number; special: string; effect: string; amount: number };
    StandIn: { on: boolean };
    Starting: { luck?: string | null };
    StoodInEvent: { key: "cards.stood_in"; seat: number; ingredient: string; special: string };
    StoredMessage: { type: "stored"; id: number; step: number };
    TableCorrectionEvent: { key: "table.corrected"; seat: number; total: number; kept_moves: number };
    TableHint: {
      action: string;
      words: components["schemas"]["Phrase"];
      why: components["schemas"]["Phrase"];
      exact: boolean;
      chances: { [key: string]: number };
      bust: number | null;
      marks: components["schemas"]["Mark"][];
      step: number;
    };
    TableHintsEvent: { key: "table.hints_on" | "table.hints_off" };
    TableId: { id: string };
    TableList: { tables: components["schemas"]["ListedTable"][]; more: boolean };
    TableMessage: components["schemas"]["Snapshot"] & { type: "table" };
    TableOptions: { pace: number; turn_clock: number | null; hints: boolean };
    TableResultEvent: { key: "table.won" | "table.over"; seats: number[]; count: number };
    TableRules: {
      rules: { [key: string]: number | string };
      rules_version: number;
      deck: components["schemas"]["GameDeckSummary"] | null;
    };
    TableSeatEvent: {
      key:
        | "table.stand_in"
        | "table.clock"
        | "table.back"
        | "table.new_link"
        | "table.owner_link"
        | "table.new_device"
        | "table.host"
        | "table.retry";
      seat: number;
    };
    TableTakeBackEvent: { key: "table.entry_undone" | "table.correction_undone"; kept_moves: number };
    TableUndoEvent: { key: "table.undo"; seat: number | null; kept_moves: number };
    TakingsJson: { head_start: number[]; orders: number[]; tips: number[]; specials: number[]; fines: number[] };
    TipJson: { dollars: number; ingredients: number; specials: number };
    Token: { token: string };
    TokensSwappedEvent: { key: "cards.swapped_tokens"; seat: number; orders: string[]; other: number };
    ToldEvent: {
      key: string;
      n?: number;
      at_move?: number;
      replayed?: (components["schemas"]["GameEvent"] & components["schemas"]["ToldEvent"])[];
    };
    TurningPoint: {
      move: number;
      end: number;
      turn: number;
      seat: number;
      winner: number;
      before: number;
      after: number;
      words: components["schemas"]["Phrase"];
    };
    UploadedDeck: components["schemas"]["GameDeck"] & {
      remarks?: components["schemas"]["Phrase"][];
      oddities?: components["schemas"]["Phrase"][];
    };
    WantedCards: { deck?: components["schemas"]["GameDeck"] | null };
    Working: { progress: number; queued: boolean };
    Calls: {
      "POST tables": { body: components["schemas"]["NewTable"]; answer: components["schemas"]["Created"] };
      "POST lessons": { body: components["schemas"]["NewLesson"]; answer: components["schemas"]["Created"] };
      "POST retries": { answer: components["schemas"]["Created"] };
      "GET tables/{table_id}": { answer: components["schemas"]["Snapshot"] };
      "DELETE tables/{table_id}": { answer: null };
      "POST tables/{table_id}/actions": {
        body: components["schemas"]["Action"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/finish": {
        body: components["schemas"]["AtStep"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/undo": {
        body: components["schemas"]["AtStep"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/entries": {
        body: components["schemas"]["Entry"];
        answer: components["schemas"]["Snapshot"];
      };
      "PUT tables/{table_id}/turns/{turn}": {
        body: components["schemas"]["Correction"];
        answer: components["schemas"]["Snapshot"];
      };
      "GET tables/{table_id}/rules": { answer: components["schemas"]["TableRules"] };
      "GET tables/{table_id}/moves": { answer: components["schemas"]["PublicMoves"] };
      "GET tables/{table_id}/record": { answer: components["schemas"]["GameRecord"] };
      "POST tables/{table_id}/rematch": {
        body: components["schemas"]["Rematch"] | null;
        answer: components["schemas"]["TableId"];
      };
      "PATCH tables/{table_id}/options": {
        body: components["schemas"]["Options"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/reactions": { body: components["schemas"]["Reacting"]; answer: null };
      "POST tables/{table_id}/seats/{seat}/resign": { answer: components["schemas"]["Snapshot"] };
      "PUT tables/{table_id}/seats/{seat}/stand-in": {
        body: components["schemas"]["StandIn"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/seats/{seat}/token": { answer: components["schemas"]["Token"] };
      "PUT tables/{table_id}/seats/{seat}/token": { body: components["schemas"]["NewToken"]; answer: null };
      "GET codes/{code}": { answer: components["schemas"]["TableId"] };
      "POST tables/{table_id}/join": { body: components["schemas"]["Joining"]; answer: components["schemas"]["Token"] };
      "POST tables/{table_id}/seats": {
        body: components["schemas"]["NewSeat"];
        answer: components["schemas"]["Snapshot"];
      };
      "PUT tables/{table_id}/seats/{seat}": {
        body: components["schemas"]["NewSeat"];
        answer: components["schemas"]["Snapshot"];
      };
      "DELETE tables/{table_id}/seats/{seat}": { answer: components["schemas"]["Snapshot"] };
      "PUT tables/{table_id}/order": {
        body: components["schemas"]["SeatOrder"];
        answer: components["schemas"]["Snapshot"];
      };
      "PUT tables/{table_id}/head_start": {
        body: components["schemas"]["HeadStarts"];
        answer: components["schemas"]["Snapshot"];
      };
      "POST tables/{table_id}/start": {
        body: components["schemas"]["Starting"] | null;
        answer: components["schemas"]["Snapshot"];
      };
      "GET tables/{table_id}/hint": { answer: components["schemas"]["TableHint"] | components["schemas"]["Working"] };
      "POST reviews": { answer: components["schemas"]["Review"] | components["schemas"]["Working"] };
      "POST replays": { answer: components["schemas"]["Replay"] };
      "GET games/{game}/strategy": { answer: components["schemas"]["GameStrategy"] | components["schemas"]["Working"] };
      "GET games/{game}/puzzles/{name}": { answer: components["schemas"]["Puzzle"] };
      "POST games/{game}/decks": { answer: components["schemas"]["UploadedDeck"] };
      "GET games/{game}/deck.xlsx": { answer: null };
      "POST games/{game}/cards": {
        body: components["schemas"]["WantedCards"];
        answer: components["schemas"]["GameDeckSummary"];
      };
      "GET pictures/{image_id}": { answer: null };
      "GET server": { answer: components["schemas"]["ServerInfo"] };
      "POST qr": { body: components["schemas"]["Link"]; answer: components["schemas"]["QrCode"] };
      "GET owner": { answer: components["schemas"]["OwnerInfo"] };
      "PUT owner/phones": { body: components["schemas"]["Phones"]; answer: components["schemas"]["OwnerInfo"] };
      "GET owner/tables": { answer: components["schemas"]["TableList"] };
      "POST owner/tables/{table_id}/seats/{seat}/token": { answer: components["schemas"]["Token"] };
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
