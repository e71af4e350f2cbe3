import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import {
  connect,
  END_TURN,
  KEEP,
  newDuel,
  newPlayer,
  recordedMoves,
  sent,
  until,
} from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.launch();
});
afterAll(() => server?.dispose());

/** A duel in which each seat has a proxy of its own. */
async function proxiedDuel(options) {
  const proxies = [await startProxy(server), await startProxy(server)];
  const players = await newDuel(
    proxies.map(({ url }) => url),
    options,
  );
  return players.map((player) =>
    Object.assign(player, { proxy: proxies.find(({ url }) => url === player.url) }),
  );
}

test("a move made while the server is down is applied once after the restart", async () => {
  const [first, second] = await newDuel([server.url, server.url]);
  await first.match.move(KEEP);
  await until(() => second.match.state.seq === 1);
  await server.stop("SIGKILL");
  await until(() => second.client.status === "reconnecting");
  await expect(second.client.api.me()).rejects.toMatchObject({ code: "network", transient: true });

  const moved = second.match.move(KEEP);
  expect(second.match.state).toMatchObject({ synced: false, pending: KEEP });
  await server.start();

  expect(await moved).toBe("applied");
  expect(second.matches).toEqual([second.match]);
  expect(await recordedMoves(second)).toEqual([
    [0, "Mulligan"],
    [1, "Mulligan"],
  ]);
});

test("a move whose acknowledgement was lost is not applied twice", async () => {
  const [first, second] = await proxiedDuel();
  await first.match.move(KEEP);
  await until(() => second.match.state.seq === 1);
  await second.match.move(KEEP);
  await until(() => first.match.state.seq === 2);

  // The turn comes round again meanwhile, so a second `EndTurn` would be a legal move.
  first.proxy.loseReplies();
  const moved = first.match.move(END_TURN);
  await until(() => second.match.state.seq === 3);
  await second.match.move(END_TURN);
  first.proxy.cut();

  expect(await moved).toBe("past");
  expect(sent(first, "Move").map(({ data }) => data.seq)).toEqual([0, 2, 2]);
  expect(first.match.state).toMatchObject({ seq: 4, pending: null, view: { active: 0 } });
  expect(first.errors).toEqual([]);
  expect(await recordedMoves(first)).toEqual([
    [0, "Mulligan"],
    [1, "Mulligan"],
    [0, "EndTurn"],
    [1, "EndTurn"],
  ]);
});

test("a connection that falls silent is replaced", async () => {
  const [first, second] = await proxiedDuel({ heartbeatMs: 500 });
  second.proxy.loseReplies();
  await first.match.move(KEEP);
  await until(() => second.match.state.seq === 1);
  expect(second.sockets).toBeGreaterThan(1);
});

test("a gap in the updates is mended by reconnecting", async () => {
  const [first, second] = await proxiedDuel({ heartbeatMs: 60_000 });
  await first.match.move(KEEP);
  await until(() => second.match.state.seq === 1);
  await second.match.move(KEEP);
  await until(() => first.match.state.seq === 2);
  await first.match.move(END_TURN);
  await until(() => second.match.state.seq === 3);

  first.proxy.loseReplies();
  await second.match.move(second.match.state.legal.find(({ type }) => type === "Play"));
  await until(() => first.proxy.lost().includes("MatchUpdate"));
  first.proxy.passReplies();
  await second.match.move(END_TURN);

  await until(() => first.match.state.seq === 5);
  expect(first.sockets).toBe(2);
});

test("a concession made while offline is sent after the reconnect", async () => {
  const [first] = await proxiedDuel();
  const conceded = new Promise((resolve) => {
    const stop = first.client.on("status", () => {
      stop();
      resolve(first.match.concede());
    });
  });
  first.proxy.cut();
  expect(await conceded).toMatchObject({ winner: 1, reason: "conceded" });
});

test("a waiting player is queued again after a restart", async () => {
  const waiting = await newPlayer(server.url);
  const joined = waiting.client.joinQueue("cards");
  await until(() => waiting.ticket?.status);
  await server.stop("SIGTERM");
  await server.start();

  const latecomer = await newPlayer(server.url);
  const match = await latecomer.client.joinQueue("cards");
  expect((await joined).id).toBe(match.id);
  // A server that is stopping may still welcome the first retry.
  const welcomes = waiting.received.filter(({ event }) => event === "Welcome");
  expect(sent(waiting, "QueueJoin")).toHaveLength(welcomes.length);
});

test("a player who was matched unawares is not queued again", async () => {
  const proxy = await startProxy(server);
  const waiting = await newPlayer(proxy.url);
  const joined = waiting.client.joinQueue("cards");
  await until(() => waiting.ticket?.status);
  proxy.loseReplies();
  const match = await (await newPlayer(server.url)).client.joinQueue("cards");
  proxy.cut();

  expect((await joined).id).toBe(match.id);
  expect(sent(waiting, "QueueJoin")).toHaveLength(1);
});

test("a replaced socket does not reconnect", async () => {
  const [old] = await newDuel([server.url, server.url]);
  // The clock is faked so that any retry that was scheduled can be made to happen at once.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const dropped = new Promise((resolve) => old.client.on("status", resolve));
  const fresh = connect(server.url, old.token);
  expect(await dropped).toBe("closed");
  vi.advanceTimersByTime(2500);
  vi.useRealTimers();

  expect(old.sockets).toBe(1);
  expect(old.client.closedBy.code).toBe("replaced");
  await expect(old.match.move(KEEP)).rejects.toMatchObject({ code: "replaced" });
  const match = await until(() => fresh.matches[0]);
  expect(await match.move(KEEP)).toBe("applied");
});

test("the result of a match that ended meanwhile is learned on return", async () => {
  const [away, other] = await newDuel([server.url, server.url]);
  away.client.close();
  await other.match.concede();

  const back = connect(server.url, away.token, { resume: away.live });
  await until(() => back.ends.length > 0);
  expect(back.ends).toMatchObject([
    { match: away.match.id, seat: 0, winner: 0, reason: "conceded" },
  ]);
  expect(back).toMatchObject({ matches: [], live: [] });
});
