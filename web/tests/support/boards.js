import { signInAsGuest } from "@tiltyard/sdk";

/** A score board of new players named "Knight 1" and so on, in that order: 1000, 990, … */
export async function fillBoard(server, board, size) {
  await server.admin("PUT", `leaderboards/${board}`, { kind: "best" });
  const sessions = await Promise.all(
    Array.from({ length: size }, (_, at) =>
      signInAsGuest(server.url, { nickname: `Knight ${at + 1}` }),
    ),
  );
  const scores = sessions.map(({ player }, at) => ({ player: player.id, score: 1000 - 10 * at }));
  await server.admin("POST", `leaderboards/${board}/scores`, { scores });
  return sessions;
}
