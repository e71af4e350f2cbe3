export {
  Api,
  type ApiEvents,
  type BoardPaging,
  type Paging,
  type PlacingQuery,
  type RewardPaging,
  sharedReplay,
} from "./api.ts";
export { ArenaClient, type ArenaEvents, type ArenaOptions } from "./arena-client.ts";
export type { ArenaFight, FightEvents, FightState } from "./arena-fight.ts";
export type { Bindings } from "./bindings.ts";
export {
  Client,
  type ClientEvents,
  type ClientOptions,
  type InviteOptions,
  type JoinOptions,
  type QueueOptions,
} from "./client.ts";
export type { Fight, Playback, Progress, ReplayOf, Rules, Step } from "./engine.ts";
export { Engine } from "./engine.ts";
export { engineLoader } from "./engine-loader.ts";
export { type LocalErrorCode, TiltyardError } from "./error.ts";
export type { RunningTournament } from "./follower.ts";
export type { Game } from "./game.ts";
export type * from "./generated/protocol.ts";
export type { Status } from "./link.ts";
export type { FightStore, FightTicket } from "./logbook.ts";
export type { Match, MatchEvents, MatchState, MatchTerms, MoveResult } from "./match.ts";
export type { RematchOffer } from "./offers.ts";
export { keepFresh } from "./refresh.ts";
export { untilAnswered } from "./retry.ts";
export { resetPassword, signInAsGuest, signInWithPassword, signInWithStudio } from "./sign-in.ts";
export type { Socket, SocketConstructor } from "./socket.ts";
export type { QueueTicket, Room } from "./wait.ts";
export type { WatchEvents, WatchedMatch, WatchState } from "./watched-match.ts";
