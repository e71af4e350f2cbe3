import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { beat, newPlayer, sent, until } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";
import { startTournament } from "./support/tournaments.js";

let server;
beforeAll(async () => {
  server = await Server.launch();
});
afterAll(() => server?.dispose());

const CLIENT_POINTS = { points: { client: { perMessage: 50, perHour: 1000 } } };

async function newFollower(url = server.url) {
  const player = await newPlayer(url);
  player.client.followTournaments();
  await until(() => player.tournaments && player.rewards);
  return player;
}

const expectRunning = (player, expected) =>
  expect
    .poll(() => player.tournaments.map(({ tournament, score }) => [tournament.name, score]))
    .toEqual(expected);

test("a client that does not follow tournaments asks nothing about them", async () => {
  const player = await newPlayer(server.url);
  await until(() => player.client.status === "online");
  const cup = await startTournament(server);
  await cup.give(player, 25);
  await until(() => player.gains.length > 0);
  await cup.end();
  await until(() => player.tournamentEnd);
  expect(player.tournamentStart.id).toBe(cup.id);
  expect(player.sent.filter(({ event }) => event !== "ClockPing")).toMatchObject([
    { event: "Hello" },
  ]);
  expect(player.tournaments).toBeUndefined();
});

test("several tournaments are followed through starts, points, edits and ends", async () => {
  const first = await startTournament(server, { name: "First" });
  const [ada, brom] = [await newFollower(), await newPlayer(server.url)];
  expect(sent(ada, "TournamentSync")).toHaveLength(1);
  const second = await startTournament(server, { name: "Second" });
  await expectRunning(ada, [
    ["Second", "0"],
    ["First", "0"],
  ]);

  await first.give(ada, 40);
  await beat(ada, brom);
  await expectRunning(ada, [
    ["Second", "10"],
    ["First", "50"],
  ]);
  expect(ada.tournaments).toMatchObject([{ scores: null }, { place: 1 }]);
  await first.give(brom, 60);
  await expect.poll(() => ada.tournaments[1].place).toBe(2);

  await first.edit({ name: "Renamed" });
  await second.cancel();
  await expectRunning(ada, [["Renamed", "50"]]);
  await expect.poll(() => ada.tournamentEnd).toMatchObject({ cancelled: true });
  expect(ada.gains).toEqual([40, 10, 10]);
});

test("what was missed while offline is caught up with, and a reward pays once", async () => {
  const [ending, lasting] = [
    await startTournament(server),
    await startTournament(server, { name: "Lasting" }),
  ];
  const proxy = await startProxy(server);
  const ada = await newFollower(proxy.url);
  proxy.loseReplies();
  await ending.give(ada, 100);
  await ending.end();
  await startTournament(server, { name: "New" });
  proxy.cut();
  await expectRunning(ada, [
    ["New", "0"],
    ["Lasting", "0"],
  ]);
  await lasting.edit({ name: "Still told" });
  await expectRunning(ada, [
    ["New", "0"],
    ["Still told", "0"],
  ]);

  await expect.poll(() => ada.rewards).toMatchObject([{ tournament: ending.id, place: 1 }]);
  const { api } = ada.client;
  const [{ id, table }] = (await api.rewards({ unclaimed: true })).rewards;
  expect(table.entries[0]).toMatchObject({ player: { id: ada.id }, score: "100" });
  expect([(await api.claim(id)).paid, (await api.claim(id)).paid]).toEqual([true, false]);
  await expect.poll(() => [ada.rewards, ada.balances]).toEqual([[], { gold: 100 }]);
  expect(await api.balances()).toEqual({ gold: 100 });
});

test("points whose answer is lost are sent again, and count once", async () => {
  const cup = await startTournament(server, CLIENT_POINTS);
  const proxy = await startProxy(server);
  const ada = await newFollower(proxy.url);
  proxy.loseReplies();
  const answers = [7, 3].map((points) => ada.client.sendPoints(cup.id, points));
  await until(() => proxy.lost().includes("BalanceUpdate"));
  proxy.cut();
  expect(await Promise.all(answers)).toMatchObject([
    { points: 0, score: "7" },
    { points: 3, score: "10" },
  ]);
  expect((await ada.client.api.tournament(cup.id)).score).toBe("10");
});

test("points and a wait that are asked for together each get their own answer", async () => {
  const [strict, open] = [
    await startTournament(server),
    await startTournament(server, CLIENT_POINTS),
  ];
  const { client } = await newPlayer(server.url);
  const answers = await Promise.allSettled([
    client.joinInvite("AAAA1111"),
    client.sendPoints(strict.id, 5),
    client.sendPoints(open.id, 5, "once"),
    client.sendPoints(open.id, 5, "once"),
  ]);
  expect(answers.map(({ value, reason }) => value?.points ?? reason.code)).toEqual([
    "unknown_code",
    "forbidden",
    5,
    0,
  ]);
});

test("closing a mode ends a wait and refuses the next, and a bulletin is told", async () => {
  const ada = await newPlayer(server.url);
  const waiting = ada.client.joinQueue("cards");
  await until(() => ada.ticket?.status);
  await server.admin("PATCH", "modes/cards", { closed: true });
  onTestFinished(() => server.admin("PATCH", "modes/cards", { closed: false }));
  expect(await waiting).toBeNull();
  await expect.poll(() => ada.errors).toMatchObject([{ code: "mode_closed" }]);
  await expect(ada.client.joinQueue("cards")).rejects.toMatchObject({ code: "mode_closed" });

  await server.admin("POST", "notices", { text: "Back at six." });
  await expect.poll(() => ada.bulletin).toBe("Back at six.");
});
