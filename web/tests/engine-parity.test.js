import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { loadCardsEngine } from "@tiltyard/sdk/cards";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newGuest, openArena } from "./support/arena.js";
import { Dice, riches, rollLoadout } from "./support/dice.js";
import { BINARY, Server } from "./support/server.js";

const SEEDED_FIGHTS = 1000;
const SERVED_FIGHTS_PER_VERSION = 60;
const VERSIONS = ["1", "2"];
const MOVE_TYPES = ["ActiveItem", "Consumable", "EndTurn", "Mulligan", "Play", "Power", "Racial"];

let server;
let engine;
let template;
let rulebooks;
beforeAll(async () => {
  server = await Server.launch();
  engine = await loadCardsEngine();
  template = await (await newGuest(server)).api.ticket();
  rulebooks = Object.fromEntries(VERSIONS.map((v) => [v, engine.open(v, template.content)]));
});
afterAll(() => server?.dispose());

/** Fights go round the versions, and within each round every encounter and a duel. */
function seededTicket(number) {
  const { content } = template;
  const dice = new Dice(number);
  const version = VERSIONS[number % VERSIONS.length];
  const { encounters } = content;
  const encounter = encounters[Math.floor(number / VERSIONS.length) % (encounters.length + 1)];
  const player = () => rulebooks[version].fighter(rollLoadout(dice, content), riches(content));
  const npcs = (ids, ally) => ids.map((npc) => ({ type: "Npc", npc, ally }));
  const others = encounter
    ? [...npcs(encounter.allies, true), ...npcs(encounter.enemies, false)]
    : [player()];
  return { ...template, version, seed: dice.below(2 ** 32), fighters: [player(), ...others] };
}

async function playNatively(ticket, lane = 0) {
  const path = join(server.directory, `ticket-${lane}.json`);
  await writeFile(path, JSON.stringify(ticket));
  return JSON.parse((await promisify(execFile)(BINARY, ["arena-play", path])).stdout);
}

/** The wasm is told nothing of the native run: it picks its own moves. */
function playInWasm({ version, seed, fighters }) {
  const fight = rulebooks[version].fight(seed, fighters);
  const result = { version, moves: [], hashes: [], won: null };
  while (result.won === null) {
    const move = fight.hint();
    fight.play(move);
    const { hash, won } = fight.progress();
    result.moves.push(move);
    result.hashes.push(hash);
    result.won = won;
  }
  fight.free();
  return result;
}

test("the wasm is under 250 KB gzipped, and has the rule versions that are tested here", () => {
  const wasm = readFileSync(new URL("../sdk/wasm/cards_bg.wasm", import.meta.url));
  expect(gzipSync(wasm).length).toBeLessThan(250_000);
  expect(engine.versions).toEqual(VERSIONS);
});

test("native and wasm agree on every move and state hash of 1,000 seeded fights", async () => {
  const moves = [];
  let next = 0;
  async function work(lane) {
    while (next < SEEDED_FIGHTS) {
      const number = next++;
      const ticket = seededTicket(number);
      const native = await playNatively(ticket, lane);
      expect(playInWasm(ticket), `fight ${number}`).toEqual(native);
      moves.push(...native.moves);
    }
  }
  await Promise.all([0, 1].map(work));
  expect([...new Set(moves.map(({ type }) => type))].sort()).toEqual(MOVE_TYPES);
  expect(moves.some(({ target }) => target)).toBe(true);
}, 180_000);

test("the comparison notices one more point of health, and the other rule version", async () => {
  const ticket = seededTicket(0);
  const [own, ...others] = ticket.fighters;
  const withHealth = (health, fighter = own) => ({ ...fighter, stats: { ...own.stats, health } });
  const { hashes } = await playNatively(ticket);
  const hardier = { ...ticket, fighters: [withHealth(own.stats.health + 1), ...others] };
  expect(playInWasm(hardier).hashes[0]).not.toBe(hashes[0]);

  // The versions part only at turn 10, which these two are sure to see.
  const long = { ...ticket, fighters: [withHealth(250), withHealth(250)] };
  const [native, other] = [await playNatively(long), playInWasm({ ...long, version: "2" })];
  expect(other.hashes[0]).toBe(native.hashes[0]);
  expect(other.hashes).not.toEqual(native.hashes);
});

test("the server finds no divergence in half-random fights, but does in a false hash", async () => {
  const { content } = template;
  const dice = new Dice("served");
  const guest = await newGuest(server);
  await server.equip(guest.player, riches(content));
  const opponents = [undefined, ...content.encounters.map(({ id }) => id)];

  async function fightOnce(arena, encounter) {
    await guest.api.saveLoadout("cards", rollLoadout(dice, content));
    const fight = await arena.start(encounter);
    while (fight.state.won === null) {
      fight.play(dice.below(2) ? fight.hint() : dice.pick(fight.state.legal));
    }
    expect(await fight.answer).toMatchObject({
      won: fight.state.won,
      reason: "finished",
      illegal: [],
    });
  }
  async function rates() {
    const { byVersion } = await server.admin("GET", "anti-cheat/rates");
    return byVersion.toSorted((a, b) => a.version.localeCompare(b.version));
  }

  for (const version of VERSIONS) {
    await server.restart({ TILTYARD_MODES__CARDS__VERSION: version });
    const arena = openArena(guest);
    for (let number = 0; number < SERVED_FIGHTS_PER_VERSION; number++) {
      await fightOnce(arena, opponents[number % opponents.length]);
    }
  }
  const clean = { fights: SERVED_FIGHTS_PER_VERSION, mismatches: 0, divergences: 0 };
  expect(await rates()).toMatchObject(VERSIONS.map((version) => ({ version, ...clean })));

  // The last hash, so that a client which sent too few of them would not pass.
  const submit = guest.api.submit.bind(guest.api);
  guest.api.submit = (match, result) => {
    const last = result.moves.length - 1;
    return submit(match, {
      ...result,
      hashes: result.hashes.with(last, (result.hashes[last] ^ 1) >>> 0),
    });
  };
  await fightOnce(openArena(guest));
  expect((await rates()).at(-1).divergences).toBe(1);
});
