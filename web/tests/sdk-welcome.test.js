import { expect, test } from "vitest";
import { Client } from "../sdk/src/index.ts";

// A real server gives this order of frames only in a window of a few milliseconds.
test("the queue opens after a match that Welcome listed fails to start", () => {
  const socket = Object.assign(new EventTarget(), { readyState: 1, sent: [], close() {} });
  socket.send = (frame) => socket.sent.push(JSON.parse(frame).event);
  const tell = (event, data) =>
    socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ event, data }) }));
  const WebSocket = new Proxy(EventTarget, { construct: () => socket });
  const client = new Client({ url: "http://127.0.0.1", token: "", WebSocket });

  socket.dispatchEvent(new Event("open"));
  tell("Welcome", { player: { id: "1", nickname: "" }, matches: ["m"] });
  tell("Error", { code: "match_not_started", message: "", match: "m" });
  client.joinQueue("cards").catch(() => {});
  expect(socket.sent).toContain("QueueJoin");
  client.close();
});
