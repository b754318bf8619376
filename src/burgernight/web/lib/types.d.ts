// Short names for what the server sends, and the types of a call by its method and path. Only tsc reads this file.

import type { components } from "./openapi.js";

export type Schemas = components["schemas"];

export type Decision = Schemas["ReviewedDecision"];
export type Hint = Schemas["TableHint"];
export type Options = Schemas["TableOptions"];
export type Replay = Schemas["Replay"];
export type Result = Schemas["ResultJson"];
export type Review = Schemas["Review"];
export type Seat = Schemas["SeatJson"];
export type ServerInfo = Schemas["ServerInfo"];
export type TableEvent = Schemas["GameEvent"] & Schemas["ToldEvent"];
/** Functions by an event's key, each of which is given that kind of event. */
export type EventHandlers = { [Event in Schemas["GameEvent"] as Event["key"]]?: (event: Event) => void };
// biome-ignore lint/suspicious/noExplicitAny: a phrase's values depend on its key.
export type Phrase = Schemas["Phrase"] & Record<string, any>;
// biome-ignore lint/suspicious/noExplicitAny: the shared screens hand these on to the game's board, which names their types.
export type Snapshot<View = any, Rules = any> = Omit<Schemas["Snapshot"], "view" | "rules"> & {
  view: View;
  rules: Rules;
};

type Calls = Schemas["Calls"];
export type Method = keyof Calls extends `${infer Word} ${string}` ? Word : never;

/** "GET codes/{code}" becomes `GET codes/${string}`. */
type Pattern<Route> = Route extends `${infer Start}{${string}}${infer Rest}`
  ? `${Start}${string}${Pattern<Rest>}`
  : Route & string;

/** The route that takes this request. A blank in a route stands for one part of the path, and never for more. */
type RouteOf<Request> = Request extends `${infer Path}?${string}`
  ? RouteOf<Path>
  : {
      [Route in keyof Calls]: Request extends `${Pattern<Route>}/${string}`
        ? never
        : Request extends Pattern<Route>
          ? Route
          : never;
    }[keyof Calls];
type Call<M extends Method, P extends string> = Calls[RouteOf<`${M} ${P}`>];

export type Answer<M extends Method, P extends string> = Call<M, P>["answer"];
export type Body<M extends Method, P extends string> = Call<M, P> extends { body: infer Json } ? Json : undefined;
/** The path itself, or an error if the server has no such route. */
export type Known<M extends Method, P extends string, Start extends string = ""> = [Call<M, `${Start}${P}`>] extends [
  never,
]
  ? "no such route"
  : P;

/** A call whose path begins after a table's own, such as "/undo". `Failed` is what it gives if it does not throw. */
export type TableRequest<Failed = never> = <M extends Method, P extends string>(
  method: M,
  path: Known<M, P, "tables/id">,
  body?: Body<M, `tables/id${P}`>,
) => Promise<Answer<M, `tables/id${P}`> | Failed>;
