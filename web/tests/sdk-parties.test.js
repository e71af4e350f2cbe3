import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, newPlayer, sent, until } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

let server;
beforeAll(async () => {
  server = await Server.withTestGames();
});
afterAll(() => server?.dispose());

const newPlayers = (amount) =>
  Promise.all(Array.from({ length: amount }, () => newPlayer(server.url)));
const queue = (players, mode = "pairs") => players.map(({ client }) => client.joinQueue(mode));
const teamOf = ({ seat }) => Math.floor(seat / 2);
const whole = ({ party }) => party?.members.length === 2 && party.away === 0;

async function newParty(urls = [server.url, server.url]) {
  const members = await Promise.all(urls.map((url) => newPlayer(url)));
  const { code } = await members[0].client.createParty();
  await members[1].client.joinParty(`${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase());
  await until(() => members.every(whole));
  return members;
}

/** Two strangers fill the match that a party waits for. */
async function expectOneTeam(waits) {
  const matches = await Promise.all([...waits, ...queue(await newPlayers(2))]);
  expect(new Set(matches.map(({ id }) => id)).size).toBe(1);
  expect(teamOf(matches[0])).toBe(teamOf(matches[1]));
}

test("a party queues once all are ready, and plays as one team", async () => {
  const [ada, brom] = await newParty();
  const waits = queue([ada]);
  await until(() => brom.party.members.some(({ ready }) => ready === "pairs"));
  expect(ada.ticket).toMatchObject({ mode: "pairs", status: null });

  waits.push(...queue([brom]));
  await until(() => ada.ticket.status && brom.ticket.status);
  await expectOneTeam(waits);
});

test("a member who leaves the queue ends the other's wait for good", async () => {
  const [ada, brom] = await newParty();
  const waits = queue([ada, brom]);
  await until(() => ada.ticket.status && brom.ticket.status);
  brom.client.leaveQueue();
  expect(await Promise.all(waits)).toEqual([null, null]);
  expect([ada.withdrawals, brom.withdrawals]).toEqual([[brom.id], []]);

  brom.client.leaveParty();
  await until(() => ada.party.members.length === 1);
  expect(brom.client.party).toBeNull();
  expect(sent(ada, "QueueJoin")).toHaveLength(1);
  expect((await brom.client.createParty()).code).not.toBe(ada.party.code);
});

test.each(["SIGKILL", "SIGTERM"])("a queued party comes back whole after %s", async (signal) => {
  const members = await newParty();
  const { code } = members[0].party;
  const waits = queue(members);
  await until(() => members.every(({ ticket }) => ticket.status));
  await server.stop(signal);
  await until(() => members.every(({ client }) => client.status === "reconnecting"));
  for (const member of members) member.sent.length = 0;
  await server.start();

  await until(() => members.every((member) => member.ticket?.status && whole(member)));
  for (const member of members) {
    expect(member.sent.filter(({ event }) => /^(Party|Queue)/.test(event))).toEqual([
      { event: "PartyJoin", data: { code, size: 2 } },
      { event: "QueueJoin", data: { mode: "pairs" } },
    ]);
  }
  await expectOneTeam(waits);
});

test("a member who drops is ready again on return, and the other must ask again", async () => {
  const proxy = await startProxy(server);
  const [ada, brom] = await newParty([server.url, proxy.url]);
  const [withdrawn, kept] = queue([ada, brom]);
  await until(() => ada.ticket.status && brom.ticket.status);
  proxy.cut();

  expect(await withdrawn).toBeNull();
  await until(() => sent(brom, "QueueJoin").length === 2);
  await until(() => ada.party.members.some(({ player, ready }) => player.id === brom.id && ready));
  await expectOneTeam([...queue([ada]), kept]);
});

test("a new client takes up a stored party before it queues", async () => {
  const [ada, brom] = await newParty();
  brom.client.close();
  await until(() => ada.party.away === 1);

  const back = connect(server.url, brom.token, { party: brom.party });
  const waits = queue([back]);
  await until(() => whole(ada) && ada.party.members.some(({ ready }) => ready));
  expect(back.ticket.status).toBeNull();
  await expectOneTeam([...waits, ...queue([ada])]);
});

test("refusals reach the call that they answer", async () => {
  const [{ client }] = await newParty();
  await expect(client.joinQueue("auction")).rejects.toMatchObject({ code: "party_too_large" });
  await expect(client.createParty()).rejects.toMatchObject({ code: "already_in_party" });

  const loner = await newPlayer(server.url);
  for (const code of ["00000000", "not a code"]) {
    await expect(loner.client.joinParty(code)).rejects.toMatchObject({ code: "unknown_code" });
  }
  expect(loner).toMatchObject({ errors: [], client: { party: null } });
});

test("a party finds its member's room, picks teams in it and fills it with bots", async () => {
  const [ada, brom] = await newParty();
  const { code } = await ada.client.api.createInvite("pairs");
  const hosted = ada.client.joinInvite(code, { team: 1 });
  const invite = await until(() => brom.party.members.find(({ invite }) => invite)?.invite);
  const joined = brom.client.joinInvite(invite, { team: 1 });
  await until(() => ada.room.status?.missing === 2);
  expect(ada.room.status.seats).toMatchObject([null, null, { id: ada.id }, { id: brom.id }]);

  const latecomer = await newPlayer(server.url);
  await expect(latecomer.client.joinInvite(code, { team: 1 })).rejects.toMatchObject({
    code: "full",
  });
  ada.client.startWithBots();
  const matches = await Promise.all([hosted, joined]);
  expect(teamOf(matches[0])).toBe(teamOf(matches[1]));
  expect(matches[0].terms).toEqual({ origin: "private", rated: false, bots: true, region: null });
});
