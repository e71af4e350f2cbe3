import { expect, onTestFinished, test } from "vitest";
import { END_TURN, KEEP, newDuel, recordedMoves } from "./support/players.js";
import { Server } from "./support/server.js";

test("a move that the rate limit dropped is sent again", async () => {
  const server = await Server.launch({
    TILTYARD_LIMITS__ENABLED: "true",
    TILTYARD_LIMITS__MESSAGES_PER_SECOND: "1",
    TILTYARD_LIMITS__MESSAGE_BURST: "2",
  });
  onTestFinished(() => server.dispose());
  const [first] = await newDuel([server.url, server.url]);

  // Two refused moves use up the burst, however much of it has come back by now.
  for (const _ of [1, 2]) await first.match.move(END_TURN).catch(() => {});
  first.sent.length = 0;

  expect(await first.match.move(KEEP)).toBe("applied");
  expect(first.sent.filter(({ event }) => event === "Move").length).toBeGreaterThan(1);
  expect(await recordedMoves(first)).toEqual([[0, "Mulligan"]]);
});
