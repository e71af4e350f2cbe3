import { Client } from "@tiltyard/sdk";
import { expect, onTestFinished, test } from "vitest";

/** A client whose server is the test, for frames that a real one sends only in rare moments. */
function scriptedClient(matches, options) {
  const socket = Object.assign(new EventTarget(), { readyState: 1, sent: [], close() {} });
  socket.send = (frame) => socket.sent.push(JSON.parse(frame).event);
  const tell = (event, data) =>
    socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ event, data }) }));
  const WebSocket = new Proxy(EventTarget, { construct: () => socket });
  const client = new Client({
    url: "http://127.0.0.1",
    token: "",
    refresh: false,
    WebSocket,
    ...options,
  });
  onTestFinished(() => client.close());
  socket.dispatchEvent(new Event("open"));
  tell("Welcome", { player: { id: "1", nickname: "" }, matches });
  return {
    client,
    tell,
    socket,
    joins: () => socket.sent.filter((event) => event === "QueueJoin").length,
  };
}

test("the queue opens after a match that Welcome listed fails to start", () => {
  const { client, tell, joins } = scriptedClient(["m"]);
  tell("Error", { code: "match_not_started", message: "", match: "m" });
  client.joinQueue("cards").catch(() => {});
  expect(joins()).toBe(1);
});

test("a join is sent again for as long as the database is away", async () => {
  const { client, tell, joins } = scriptedClient([]);
  const joined = client.joinQueue("cards");
  for (const expected of [2, 3]) {
    tell("Error", { code: "unavailable", message: "" });
    await expect.poll(joins).toBe(expected);
  }
  tell("MatchStart", { match: "m", mode: "cards", clocks: [] });
  expect((await joined).id).toBe("m");
});

const PARTY = { code: "AAAA1111", members: [{ player: { id: "1" }, ready: null }], away: 1 };

test("a wait is not sent until the party is back, and ends if the party is lost", async () => {
  const { client, tell, socket } = scriptedClient([], { party: PARTY });
  const joined = client.joinQueue("pairs");
  expect(socket.sent).toEqual(["Hello", "PartyJoin"]);
  tell("Error", { code: "full", message: "" });
  await expect(joined).rejects.toMatchObject({ code: "full" });
  expect(socket.sent).toEqual(["Hello", "PartyJoin"]);
  expect(client.party).toBeNull();
});

test("a party and an invite that are asked for together each get their own refusal", async () => {
  const { client, tell } = scriptedClient([]);
  const [seated, joined] = [client.joinInvite("BBBB2222"), client.joinParty(PARTY.code)];
  tell("Error", { code: "unknown_code", message: "" });
  tell("Party", PARTY);
  await expect(seated).rejects.toMatchObject({ code: "unknown_code" });
  expect(await joined).toEqual(PARTY);
});

test("the late answer to one's own leaving does not end the next wait", async () => {
  const { client, tell } = scriptedClient([]);
  const first = client.joinQueue("pairs");
  client.leaveQueue();
  tell("QueueLeft", { by: "2" });
  expect(await first).toBeNull();

  const second = client.joinQueue("pairs");
  tell("QueueLeft", { by: "1" });
  tell("MatchStart", { match: "m", mode: "pairs", clocks: [] });
  expect((await second).id).toBe("m");
});

test("an offer that crosses one's own is gone once the rematch has begun", async () => {
  const { client, tell } = scriptedClient([]);
  const match = "00000000-0000-7000-8000-000000000000";
  const counts = [];
  client.on("offers", (offers) => counts.push(offers.length));
  const asked = client.rematch(match);
  tell("RematchOffer", { match, waiting: [{ id: "2" }] });
  tell("MatchStart", { match: "m", origin: "private", clocks: [] });
  await asked;
  expect(counts).toEqual([1, 0]);
});
