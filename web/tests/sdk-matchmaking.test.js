import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { beat, KEEP, newDuel, newPlayer, sent, until } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.launch();
});
afterAll(() => server?.dispose());

const twoPlayers = (url = server.url) => Promise.all([newPlayer(url), newPlayer(server.url)]);

async function crash() {
  await server.stop("SIGKILL");
  await server.start();
}

test("a ticket tells of its range and regions as they grow", async () => {
  const regional = await Server.launch({
    TILTYARD_REGIONS: "eu,us",
    TILTYARD_MODES__CARDS__RATING_GAP: "100",
    TILTYARD_MODES__CARDS__MAX_GAP: "200",
    TILTYARD_MODES__CARDS__GAP_STEP_MS: "200",
    TILTYARD_MODES__CARDS__REGION_STEP_MS: "200",
  });
  onTestFinished(() => regional.dispose());
  const [ada, brom] = [await newPlayer(regional.url), await newPlayer(regional.url)];
  expect(await ada.client.api.regions()).toEqual(["eu", "us"]);
  await expect(ada.client.joinQueue("cards", { regions: ["moon"] })).rejects.toMatchObject({
    code: "unknown_region",
  });

  const joined = ada.client.joinQueue("cards", { regions: ["us", "eu"] });
  await expect
    .poll(() => ada.ticket.status)
    .toMatchObject({ rating: 1500, range: [1300, 1700], regions: ["us", "eu"] });
  expect(performance.now() - ada.ticket.since).toBeGreaterThanOrEqual(ada.ticket.status.waitedMs);
  await brom.client.joinQueue("cards", { regions: ["eu"] });
  expect((await joined).terms).toEqual({ origin: "queue", rated: true, bots: false, region: "eu" });
});

test("an invite's seat is taken again after a restart, and its match is private", async () => {
  const [host, friend] = await twoPlayers();
  const { code } = await host.client.api.createInvite();
  const hosted = host.client.joinInvite(code);
  await until(() => host.room.status?.missing === 1);
  await crash();
  await until(() => sent(host, "InviteJoin").length === 2 && host.room.status);

  expect((await friend.client.api.invite(code)).host.id).toBe(host.id);
  const match = await friend.client.joinInvite(code);
  expect((await hosted).id).toBe(match.id);
  expect(host.room).toBeNull();
  expect(match.terms).toMatchObject({ origin: "private", rated: false });
  expect((await match.concede()).ratings).toEqual([null, null]);
  await expect
    .poll(() => friend.client.api.invite(code).catch((error) => error.code))
    .toBe("not_found");
  await expect(friend.client.joinInvite(code)).rejects.toMatchObject({ code: "unknown_code" });
});

test("a room can be left, and bots can be asked for before the seat is given", async () => {
  const host = await newPlayer(server.url);
  const { code } = await host.client.api.createInvite();
  const left = host.client.joinInvite(code);
  await until(() => host.room.status);
  host.client.leaveQueue();
  expect(await left).toBeNull();

  const started = host.client.joinInvite(code);
  host.client.startWithBots();
  expect((await started).players.filter(({ bot }) => bot)).toHaveLength(1);
});

test("a rematch is asked for and offered again after a restart", async () => {
  const [ada, brom] = await twoPlayers();
  const id = await beat(ada, brom);
  const asked = ada.client.rematch(id);
  await until(() => brom.offers.length === 1);
  await server.stop("SIGKILL");
  await until(() => brom.offers.length === 0);
  await server.start();

  await expect.poll(() => brom.offers).toMatchObject([{ match: id, waiting: [{ id: ada.id }] }]);
  const match = await brom.client.rematch(id);
  expect((await asked).id).toBe(match.id);
  expect(brom.offers).toEqual([]);
});

test("an offer is told again after a drop, and declining it ends the other's wait", async () => {
  const proxy = await startProxy(server);
  const [ada, brom] = await twoPlayers(proxy.url);
  const id = await beat(ada, brom);
  const asked = brom.client.rematch(id);
  await until(() => ada.offers.length === 1);
  proxy.cut();
  await until(() => ada.sockets === 2 && ada.offers.length === 1);

  ada.client.declineRematch(id);
  expect(await asked).toBeNull();
  expect(brom).toMatchObject({ room: null, withdrawals: [ada.id] });
  expect(sent(brom, "Rematch")).toHaveLength(1);

  const stranger = await newPlayer(server.url);
  await expect(stranger.client.rematch(id)).rejects.toMatchObject({ code: "not_your_match" });
});

test("a spectator sees no hand, and follows the match through a restart to its end", async () => {
  const [first, second] = await newDuel([server.url, server.url]);
  const { id } = first.match;
  const spectator = await newPlayer(server.url);
  const { api } = spectator.client;
  expect((await api.liveMatches({ mode: "cards", limit: 1 })).matches[0].match).toBe(id);
  expect((await api.profile(first.id)).playing).toBe(id);

  const watched = await spectator.client.watch(id);
  await first.match.move(KEEP);
  await until(() => watched.state.seq === 1);
  await crash();
  await until(() => second.match.state.seq === 1);
  await second.match.move(KEEP);
  await until(() => watched.state.seq === 2 && watched.state.synced);
  expect(watched.state.view).toMatchObject({
    hand: [],
    handSizes: second.match.state.view.handSizes,
  });

  const { ratings } = await second.match.concede();
  await expect.poll(() => watched.state.end).toMatchObject({ match: id, winner: 0, ratings });
  await expect(spectator.client.watch(id)).rejects.toMatchObject({ code: "not_watchable" });
});

test("a spectator learns of an end that came while they were away", async () => {
  const [first] = await newDuel([server.url, server.url]);
  const proxy = await startProxy(server);
  const spectator = await newPlayer(proxy.url, { refresh: false });
  const watched = await spectator.client.watch(first.match.id);
  proxy.loseReplies();
  await first.match.concede();
  proxy.cut();
  await expect.poll(() => watched.state.end).toMatchObject({ winner: 1, reason: "conceded" });
});

test("a match that is no longer watched is not asked for again", async () => {
  const [first] = await newDuel([server.url, server.url]);
  const proxy = await startProxy(server);
  const spectator = await newPlayer(proxy.url);
  const watched = await spectator.client.watch(first.match.id);
  spectator.client.unwatch();
  expect(watched.state.stoppedBy.code).toBe("closed");
  proxy.cut();
  await until(() => spectator.sockets === 2 && spectator.client.status === "online");
  expect(sent(spectator, "Watch")).toHaveLength(1);
});
