import { Api, signInAsGuest, TiltyardError } from "@tiltyard/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, END_TURN, KEEP, newDuel, newPlayer, until } from "./support/players.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.launch({ TILTYARD_MODES__CARDS__TURN_MS: "30000" });
});
afterAll(() => server?.dispose());

test("a guest can read itself, the modes and their content", async () => {
  const { token, player } = await signInAsGuest(`${server.url}/`, { nickname: "Ada" });
  const api = new Api(server.url, token);
  expect(await api.me()).toMatchObject({ id: player.id, nickname: "Ada", email: null });
  const cards = (await api.modes()).find(({ mode }) => mode === "cards");
  expect((await api.content(cards.content)).classes.map(({ id }) => id)).toContain("knight");
});

test("an HTTP refusal is a typed error", async () => {
  const error = await signInAsGuest(server.url, { nickname: "x".repeat(25) }).catch((e) => e);
  expect(error).toBeInstanceOf(TiltyardError);
  expect(error).toMatchObject({ code: "invalid_nickname", transient: false });
});

test("a bad token closes the client for good", async () => {
  const { client } = connect(server.url, "not-a-token");
  await expect(client.joinQueue("cards")).rejects.toMatchObject({ code: "invalid_token" });
  expect(client.status).toBe("closed");
});

test("a refused join rejects, and a queue can be left", async () => {
  const player = await newPlayer(server.url);
  const refused = player.client.joinQueue("cards", {
    loadout: { spec: "no-such-spec", race: "human" },
  });
  await expect(refused).rejects.toMatchObject({ code: "invalid_loadout" });

  const joined = player.client.joinQueue("cards");
  await until(() => player.ticket?.status);
  await expect(player.client.joinQueue("cards")).rejects.toMatchObject({ code: "already_queued" });
  player.client.leaveQueue();
  expect(await joined).toBeNull();
  expect(player.ticket).toBeNull();
});

test("a refused move changes nothing, and the next one is acknowledged", async () => {
  const [{ match }, second] = await newDuel([server.url, server.url]);
  await expect(match.move(END_TURN)).rejects.toMatchObject({ code: "illegal_move" });
  await expect(second.match.move(KEEP)).rejects.toMatchObject({ code: "not_your_turn" });
  expect(match.state).toMatchObject({ seq: 0, pending: null });
  expect(match.timeLeft(0)).toBeGreaterThan(20_000);
  expect(match.timeLeft(1)).toBeNull();

  const moved = match.move(KEEP);
  await expect(match.move(KEEP)).rejects.toMatchObject({ code: "move_pending" });
  expect(await moved).toBe("applied");
  expect(match.state).toMatchObject({ seq: 1, legal: [], view: { active: 1 } });
});

test("history comes in pages, newest first", async () => {
  const players = await newDuel([server.url, server.url]);
  const [{ client, match: older }] = players;
  await older.concede();
  await until(() => players[1].ends.length === 1);
  const [newer] = await Promise.all(players.map((player) => player.client.joinQueue("cards")));
  await newer.concede();

  const first = await client.api.history({ limit: 1 });
  const second = await client.api.history({ limit: 1, after: first.next });
  expect([...first.matches, ...second.matches].map(({ match }) => match)).toEqual([
    newer.id,
    older.id,
  ]);
});

test("a join during a match is refused, and the match's move is not", async () => {
  const [{ client, match }] = await newDuel([server.url, server.url]);
  const [joined, moved] = [client.joinQueue("cards").catch((error) => error), match.move(KEEP)];
  expect(await moved).toBe("applied");
  expect(await joined).toMatchObject({ code: "already_in_match", match: match.id });
});
