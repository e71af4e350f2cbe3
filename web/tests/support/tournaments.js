import { onTestFinished } from "vitest";
import { until } from "./players.js";

export const HOUR_MS = 3_600_000;

/** A running tournament, whose bots stay where they begin. It is cancelled after the test. */
export async function startTournament(server, plan) {
  const { id } = await server.admin("POST", "tournaments", {
    name: "Winter Cup",
    startsAt: new Date().toISOString(),
    endsAt: new Date(Date.now() + 2.5 * HOUR_MS).toISOString(),
    groups: [{ tableSize: 5, realPlayers: 2, scoreThreshold: 20, minLevel: 0 }],
    rewards: [{ from: 1, to: 1, items: { gold: 100 } }],
    bots: { rules: [], startingSpread: 10 },
    ...plan,
  });
  const path = `tournaments/${id}`;
  const isIn = async (phase) => (await server.admin("GET", path)).phase === phase;
  const edit = (changes) => server.admin("PATCH", path, changes);
  const cancel = () => server.admin("POST", `${path}/cancel`);
  onTestFinished(async () => {
    if (await isIn("running")) await cancel();
  });
  await until(() => isIn("running"));
  return {
    id,
    edit,
    cancel,
    give: (player, points) =>
      server.admin("POST", `players/${player.id}/points`, { tournament: id, points }),
    disqualify: (player) =>
      server.admin("PATCH", `${path}/players/${player.id}`, { disqualified: true }),
    async end() {
      await edit({ endsAt: new Date().toISOString() });
      await until(() => isIn("ended"));
    },
  };
}
