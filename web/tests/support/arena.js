import { Api, ArenaClient, signInAsGuest } from "@tiltyard/sdk";
import { loadCardsEngine } from "@tiltyard/sdk/cards";
import { onTestFinished } from "vitest";

export const FLASKS = { healing_draught: 2, fire_flask: 2 };

export async function newGuest(server, nickname) {
  return withApi(server, await signInAsGuest(server.url, { nickname }));
}

export function withApi(server, session) {
  return { ...session, api: new Api(server.url, session.token) };
}

export async function servedContent(server) {
  const { api } = await newGuest(server);
  return api.content((await api.modes()).find(({ mode }) => mode === "cards").content);
}

export function bareLoadout(content, changes) {
  const spec = content.classes[0].specs[0].id;
  return { spec, race: "human", equipment: [], consumables: [], ...changes };
}

/** What a browser's `localStorage` is to the SDK. */
export function newStore() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** An arena client, with a record of the answers that it told. */
export function openArena({ api, player }, options) {
  const arena = new ArenaClient({
    api,
    player: player.id,
    loadEngine: loadCardsEngine,
    ...options,
  });
  const answers = [];
  arena.on("answer", (answer) => answers.push(answer));
  onTestFinished(() => arena.close());
  return Object.assign(arena, { answers });
}

export function followHints(fight, moves = Infinity) {
  for (let made = 0; made < moves && fight.state.won === null; made++) fight.play(fight.hint());
  return fight;
}

/** Leaves the guest with an open ticket that following the hints wins. */
export async function takeWinnableTicket({ api }) {
  const engine = await loadCardsEngine();
  const [easiest] = (await api.arena()).encounters;
  for (let tries = 0; tries < 20; tries++) {
    const { match, version, content, seed, fighters } = await api.ticket({ encounter: easiest.id });
    const fight = engine.withRules(version, content, (rules) => rules.fight(seed, fighters));
    while (fight.hint()) fight.play(fight.hint());
    const { won } = fight.progress();
    fight.free();
    if (won) return match;
    await api.submit(match, { moves: [], won: false });
  }
  throw new Error("the first encounter was lost 20 times running");
}
