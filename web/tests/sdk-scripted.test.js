import { Client } from "@tiltyard/sdk";
import { expect, onTestFinished, test, vi } from "vitest";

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

const syncOf = (id, running) => ({ tournament: id && { id }, running });

function follower() {
  const scripted = scriptedClient([]);
  const lists = [];
  scripted.client.on("tournaments", (all) =>
    lists.push(all.map(({ tournament }) => tournament.id)),
  );
  scripted.client.followTournaments();
  const asks = () => scripted.socket.sent.filter((event) => event === "TournamentSync").length;
  return { ...scripted, lists, asks };
}

test("only whole lists of tournaments are told, and a late sync does not undo an end", () => {
  const { tell, lists } = follower();
  tell("TournamentSync", syncOf(2, [2, 1]));
  tell("TournamentSync", syncOf(1, [2, 1]));
  tell("TournamentEnd", { tournament: { id: 2 } });
  tell("TournamentSync", syncOf(2, [2, 1]));
  expect(lists).toEqual([[2, 1], [1], [1]]);
});

test("a start is asked about after a random pause, and again if the server is busy", () => {
  vi.useFakeTimers();
  const random = vi.spyOn(Math, "random").mockReturnValue(0.5);
  onTestFinished(() => {
    vi.useRealTimers();
    random.mockRestore();
  });
  const { tell, asks } = follower();
  tell("TournamentSync", syncOf(null, []));
  tell("TournamentStart", { tournament: { id: 1 } });
  vi.advanceTimersByTime(999);
  expect(asks()).toBe(1);
  vi.advanceTimersByTime(1);
  expect(asks()).toBe(2);
  tell("Error", { code: "busy", message: "" });
  vi.advanceTimersByTime(1000);
  expect(asks()).toBe(3);
});
