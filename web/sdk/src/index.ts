export { Api, signInAsGuest } from "./api.ts";
export { Client, type ClientEvents, type ClientOptions } from "./client.ts";
export { type LocalErrorCode, TiltyardError } from "./error.ts";
export type { Game } from "./game.ts";
export type * from "./generated/protocol.ts";
export type { Status } from "./link.ts";
export type { Match, MatchEvents, MatchState, MoveResult } from "./match.ts";
export type { Ticket } from "./queue.ts";
export type { Socket, SocketConstructor } from "./socket.ts";
