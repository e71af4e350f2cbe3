import { afterAll, beforeAll, expect, test } from "vitest";
import { KEEP, newDuel, until } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.launch({
    TILTYARD_MODES__CARDS__TURN_MS: "1500",
    TILTYARD_MODES__CARDS__GRACE_MS: "300",
  });
});
afterAll(() => server?.dispose());

test("a move that the clock overtakes is too late", async () => {
  const proxy = await startProxy(server);
  const [{ match }] = await newDuel([proxy.url, proxy.url]);
  proxy.loseRequests();
  expect(await match.move(KEEP)).toBe("too_late");
  expect(match.state).toMatchObject({ seq: 1, pending: null });
});

test("a foe who leaves is shown as away, and then as replaced by a bot", async () => {
  const [{ match }, foe] = await newDuel([server.url, server.url]);
  const seen = new Set();
  match.on("state", ({ presence }) => seen.add(presence[1]));
  foe.client.close();
  await until(() => seen.has("bot"));
  expect([...seen].slice(-2)).toEqual(["away", "bot"]);
});
