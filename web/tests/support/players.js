import { Client, signInAsGuest } from "@tiltyard/sdk";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

export const KEEP = { type: "Mulligan", replace: [] };
export const END_TURN = { type: "EndTurn" };

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 20_000, interval: 10 });
}

/** An SDK client with a record of all that it told, and of all that its sockets sent. */
export function connect(url, token, options = {}) {
  const player = { url, token, sockets: 0, sent: [], matches: [], ends: [], errors: [] };
  class RecordedSocket extends WebSocket {
    constructor(address) {
      super(address);
      player.sockets += 1;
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
  client.on("ticket", (ticket) => Object.assign(player, { ticket }));
  client.on("live", (live) => Object.assign(player, { live }));
  onTestFinished(() => client.close());
  return Object.assign(player, { client });
}

export async function newPlayer(url, options) {
  const { token } = await signInAsGuest(url);
  return connect(url, token, options);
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
