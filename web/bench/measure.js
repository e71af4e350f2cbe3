import { Api, ArenaClient, signInAsGuest } from "@tiltyard/sdk";
import { loadCardsEngine } from "@tiltyard/sdk/cards";

const FIGHTS = 100;

/** Milliseconds, for one runtime. It must be the first use of the engine there. */
export async function measure(url, store) {
  const { token, player } = await signInAsGuest(url);
  const api = new Api(url, token);
  const { version, content: hash } = (await api.modes()).find(({ mode }) => mode === "cards");
  const content = await api.content(hash);

  const start = performance.now();
  const engine = await loadCardsEngine();
  const load = performance.now() - start;
  const open = timed(() => engine.open(version, content).free());

  const arena = new ArenaClient({ api, player: player.id, loadEngine: loadCardsEngine, store });
  const moves = [];
  for (let number = 0; number < FIGHTS; number++) {
    const fight = await arena.start(content.encounters[number % content.encounters.length].id);
    while (fight.state.won === null) {
      const move = fight.hint();
      moves.push(timed(() => fight.play(move)));
    }
    await fight.answer;
  }
  moves.sort((a, b) => a - b);
  return {
    "load the wasm": load,
    "open the rules": open,
    "move, mean": moves.reduce((sum, ms) => sum + ms) / moves.length,
    "move, p99": moves[Math.floor(moves.length * 0.99)],
    "move, longest": moves.at(-1),
  };
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}
