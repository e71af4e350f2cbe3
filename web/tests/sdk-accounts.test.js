import { createHmac, randomUUID } from "node:crypto";
import {
  Api,
  resetPassword,
  signInAsGuest,
  signInWithPassword,
  signInWithStudio,
} from "@tiltyard/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { connect, newPlayer, sent, until } from "./support/players.js";
import { Server } from "./support/server.js";

const STUDIO = { issuer: "the-studio", audience: "the-game", key: "k".repeat(32) };

let server;
beforeAll(async () => {
  server = await Server.launch({
    TILTYARD_AUTH__STUDIO__ISSUER: STUDIO.issuer,
    TILTYARD_AUTH__STUDIO__AUDIENCE: STUDIO.audience,
    TILTYARD_AUTH__STUDIO__KEY: STUDIO.key,
  });
});
afterAll(() => server?.dispose());

const newLogin = () => ({ email: `${randomUUID()}@example.com`, password: "first password" });

function studioToken(sub) {
  const claims = { iss: STUDIO.issuer, aud: STUDIO.audience, sub, exp: 4_000_000_000 };
  const parts = [{ alg: "HS256", typ: "JWT" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  const signature = createHmac("sha256", STUDIO.key).update(parts.join(".")).digest("base64url");
  return [...parts, signature].join(".");
}

async function onlinePlayer(options) {
  const player = await newPlayer(server.url, options);
  await until(() => player.client.status === "online");
  return player;
}

/** The server's answers to calls that end in `path` are kept from the SDK until `condition` holds. */
function holdAnswers(path, condition) {
  const realFetch = fetch;
  vi.stubGlobal("fetch", async (url, call) => {
    const response = await realFetch(url, call);
    if (url.endsWith(path)) await until(condition);
    return response;
  });
  onTestFinished(() => vi.unstubAllGlobals());
}

test("a guest who adds a password signs in with it as the same player", async () => {
  const { token, player } = await signInAsGuest(server.url, { avatar: "fox" });
  const api = new Api(server.url, token);
  const login = newLogin();
  await api.setPassword(login);
  await api.setAppearance({ nickname: "Ada" });

  const session = await signInWithPassword(server.url, login);
  expect(session.player).toEqual({ id: player.id, nickname: "Ada", avatar: "fox" });
  expect(await api.me()).toMatchObject({ email: login.email, studio: false });
  const wrong = signInWithPassword(server.url, { ...login, password: "another password" });
  await expect(wrong).rejects.toMatchObject({ code: "wrong_password" });
});

test("a guest who links the studio's login signs in with it as the same player", async () => {
  const { token, player } = await signInAsGuest(server.url);
  expect(await new Api(server.url, token).linkStudio(studioToken("ada"))).toMatchObject({
    studio: true,
  });
  expect((await signInWithStudio(server.url, studioToken("ada"))).player.id).toBe(player.id);
  expect((await signInWithStudio(server.url, studioToken("brom"))).player.id).not.toBe(player.id);
});

test("a client that signs out everywhere carries on, and its wait with it", async () => {
  const player = await onlinePlayer();
  const joined = player.client.joinQueue("cards");
  await until(() => player.ticket?.status);
  const { token } = await player.client.api.signOutEverywhere();

  await until(() => sent(player, "QueueJoin").length === 2 && player.ticket.status);
  expect(sent(player, "Hello").at(-1).data.token).toBe(token);
  expect(player.sessions.at(-1).token).toBe(token);
  await expect(new Api(server.url, player.token).me()).rejects.toMatchObject({
    code: "invalid_token",
  });
  player.client.leaveQueue();
  expect(await joined).toBeNull();
});

test("a socket and a call that are refused before the new session arrives carry on with it", async () => {
  const player = await onlinePlayer({ refresh: false });
  const { api } = player.client;
  const login = newLogin();
  await api.setPassword(login);
  let released = false;
  holdAnswers("me/password", () => released);

  const changed = api.setPassword({
    ...login,
    password: "second password",
    currentPassword: login.password,
  });
  await until(() => player.received.some(({ data }) => data.code === "invalid_token"));
  const me = api.me();
  released = true;

  expect((await me).id).toBe(player.id);
  const { token } = await changed;
  await until(() => player.received.filter(({ event }) => event === "Welcome").length === 2);
  expect(new Set(sent(player, "Hello").map(({ data }) => data.token))).toEqual(
    new Set([player.token, token]),
  );
});

test("a client can adopt the session of a reset link", async () => {
  const player = await onlinePlayer({ refresh: false });
  const { code } = await server.admin("POST", `players/${player.id}/reset-link`);
  await player.client.api.adopt(resetPassword(server.url, { code, ...newLogin() }));
  await until(() => player.sockets > 1 && player.client.status === "online");

  const again = resetPassword(server.url, { code, ...newLogin() });
  await expect(again).rejects.toMatchObject({ code: "invalid_reset_code" });
});

test.each([
  ["banned", "banned", ({ id }) => server.admin("PUT", `players/${id}/ban`, { reason: "spite" })],
  ["deleted", "invalid_token", ({ id }) => server.admin("DELETE", `players/${id}`)],
  ["signed out", "invalid_token", ({ token }) => new Api(server.url, token).signOutEverywhere()],
])("a player who is %s is closed with %s, and does not reconnect", async (_, code, eject) => {
  const player = await onlinePlayer({ refresh: false });
  const joined = player.client.joinQueue("cards").catch((error) => error);
  await eject(player);
  expect(await joined).toMatchObject({ code });
  expect(player.client).toMatchObject({ status: "closed", closedBy: { code } });
  expect(player.sockets).toBe(1);
});

test("a token is refreshed at once, and again long before it expires", async () => {
  const { token } = await signInAsGuest(server.url);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const player = connect(server.url, token);
  const nextSession = () => new Promise((resolve) => player.client.on("session", resolve));

  const first = await nextSession();
  const second = nextSession();
  // The first step lets the timer be set.
  await vi.advanceTimersByTimeAsync(0);
  vi.advanceTimersByTime((Date.parse(first.expiresAt) - Date.now()) / 2);
  vi.useRealTimers();
  expect((await second).token).toBe(player.client.api.token);
  expect(player.sessions).toHaveLength(2);
});
