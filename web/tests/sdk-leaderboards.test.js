import { Api, untilAnswered } from "@tiltyard/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fillBoard } from "./support/boards.js";
import { beat, newPlayer } from "./support/players.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.launch();
});
afterAll(() => server?.dispose());

const ranks = ({ entries }) => entries.map(({ rank }) => rank);

test("a board pages both ways, and shows who is around a player", async () => {
  const sessions = await fillBoard(server, "laps", 7);
  const api = new Api(server.url, sessions[3].token);
  expect((await api.boards()).boards).toContainEqual(
    expect.objectContaining({ board: "laps", kind: "best" }),
  );

  const top = await untilAnswered(() => api.leaderboard("laps", { limit: 3 }));
  const second = await api.leaderboard("laps", { limit: 3, after: top.next });
  expect([ranks(top), ranks(second)]).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
  expect(await api.leaderboard("laps", { limit: 3, before: second.previous })).toEqual(top);

  const mine = await api.placing("laps", { around: 1 });
  expect(mine).toMatchObject({ rank: 4, score: 970, total: 7 });
  expect(ranks(mine)).toEqual([3, 4, 5]);
  expect(ranks(await api.placing("laps", { player: sessions[6].player.id, around: 1 }))).toEqual([
    6, 7,
  ]);
  expect((await untilAnswered(() => api.leaderboard("laps", { season: "2001-S1" }))).total).toBe(0);
});

test("the changes that ends tell of are those of the profile, its chart and its history", async () => {
  const [ada, brom] = [await newPlayer(server.url), await newPlayer(server.url)];
  const ids = [await beat(ada, brom), await beat(brom, ada)];
  const changes = ada.ends.map(({ ratings, seat }) => ratings[seat]);
  expect(changes.map(({ change }) => Math.sign(change))).toEqual([1, -1]);

  const { api } = brom.client;
  expect((await api.profile(ada.id)).ratings).toMatchObject([
    { board: "cards", rating: changes[1].rating, played: 2 },
  ]);
  expect(await api.ratingHistory(ada.id, "cards")).toMatchObject(changes);
  const newest = await api.historyOf(ada.id, { limit: 1 });
  const older = await api.historyOf(ada.id, { limit: 1, after: newest.next });
  expect([...older.matches, ...newest.matches]).toMatchObject(
    ada.ends.map(({ ratings }, at) => ({ match: ids[at], ratings, rated: true, voided: false })),
  );
});
