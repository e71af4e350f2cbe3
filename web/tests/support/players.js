import { Client, signInAsGuest } from "@tiltyard/sdk";
import { onTestFinished, vi } from "vitest";

export const KEEP = { type: "Mulligan", replace: [] };
export const END_TURN = { type: "EndTurn" };

const LATEST_KEPT = [
  "ticket",
  "room",
  "party",
  "offers",
  "live",
  "tournaments",
  "tournamentStart",
  "tournamentEnd",
  "rewards",
  "balances",
  "bulletin",
];

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 20_000, interval: 10 });
}

/** An SDK client with a record of all that it told, and of all that its sockets carried. */
export function connect(url, token, options = {}) {
  const player = {
    url,
    token,
    sockets: 0,
    sent: [],
    received: [],
    matches: [],
    ends: [],
    errors: [],
    sessions: [],
    withdrawals: [],
    offers: [],
    gains: [],
  };
  class RecordedSocket extends WebSocket {
    constructor(address) {
      super(address);
      player.sockets += 1;
      this.addEventListener("message", ({ data }) => player.received.push(JSON.parse(data)));
    }

    send(frame) {
      player.sent.push(JSON.parse(frame));
      super.send(frame);
    }
  }
  const client = new Client({ url, token, WebSocket: RecordedSocket, ...options });
  client.on("match", (match) => player.matches.push(match));
  client.on("end", (end) => player.ends.push(end));
  client.on("error", (error) => player.errors.push(error));
  client.on("session", (session) => player.sessions.push(session));
  client.on("points", ({ points }) => player.gains.push(points));
  client.on("withdrawn", ({ by }) => player.withdrawals.push(by));
  for (const name of LATEST_KEPT) {
    client.on(name, (value) => Object.assign(player, { [name]: value }));
  }
  onTestFinished(() => client.close());
  return Object.assign(player, { client });
}

export async function newPlayer(url, options) {
  const { token, player } = await signInAsGuest(url);
  return Object.assign(connect(url, token, options), { id: player.id });
}

export const sent = (player, name) => player.sent.filter(({ event }) => event === name);

/** A rated duel from the queue, which `loser` concedes. Returns its id once both know the end. */
export async function beat(winner, loser) {
  const matches = await Promise.all([winner, loser].map(({ client }) => client.joinQueue("cards")));
  await matches[1].concede();
  await until(() => matches[0].state.end);
  return matches[0].id;
}

/** Two new players at one match, in seat order. Each connects through its own address. */
export async function newDuel(urls, options) {
  const players = await Promise.all(urls.map((url) => newPlayer(url, options)));
  await Promise.all(
    players.map(async (player) => {
      player.match = await player.client.joinQueue("cards");
    }),
  );
  return players.sort((a, b) => a.match.seat - b.match.seat);
}

/** Ends the match and returns the moves that the server recorded. */
export async function recordedMoves({ client, match }) {
  await match.concede();
  const { inputs } = await client.api.replay(match.id);
  return inputs.flatMap(({ seat, move }) => (move ? [[seat, move.type]] : []));
}
