import { Client } from "@tiltyard/sdk";
import { expect, onTestFinished, test } from "vitest";

/** A client whose server is the test, for frames that a real one sends only in rare moments. */
function scriptedClient(matches) {
  const socket = Object.assign(new EventTarget(), { readyState: 1, sent: [], close() {} });
  socket.send = (frame) => socket.sent.push(JSON.parse(frame).event);
  const tell = (event, data) =>
    socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ event, data }) }));
  const WebSocket = new Proxy(EventTarget, { construct: () => socket });
  const client = new Client({ url: "http://127.0.0.1", token: "", WebSocket });
  onTestFinished(() => client.close());
  socket.dispatchEvent(new Event("open"));
  tell("Welcome", { player: { id: "1", nickname: "" }, matches });
  return { client, tell, joins: () => socket.sent.filter((event) => event === "QueueJoin").length };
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
