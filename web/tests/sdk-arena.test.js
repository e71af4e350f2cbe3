import { Engine, engineLoader, sharedReplay, TiltyardError } from "@tiltyard/sdk";
import { loadCardsEngine } from "@tiltyard/sdk/cards";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import * as bindings from "../sdk/wasm/cards.js";
import {
  bareLoadout,
  FLASKS,
  followHints,
  newGuest,
  newStore,
  openArena,
  servedContent,
  takeWinnableTicket,
} from "./support/arena.js";
import { END_TURN, KEEP, until } from "./support/players.js";
import { Server } from "./support/server.js";

let server;
let content;
beforeAll(async () => {
  server = await Server.launch();
  content = await servedContent(server);
});
afterAll(() => server?.dispose());

const storedLogs = (store) => [...store.items.keys()].filter((key) => key.includes(".fight."));

/** A guest with a fight that the hints win. */
async function winnableFight(store = newStore()) {
  const guest = await newGuest(server);
  await takeWinnableTicket(guest);
  const arena = openArena(guest, { store });
  return { guest, store, arena, fight: await arena.start() };
}

test("the engine builds the fighter that the server saves, and refuses what it refuses", async () => {
  const { api, player } = await newGuest(server);
  const rules = (await loadCardsEngine()).open("2", content);
  onTestFinished(() => rules.free());
  const loadout = bareLoadout(content, { consumables: ["fire_flask"] });
  expect(await api.loadout("cards")).toBeNull();

  const { code, message } = await api.saveLoadout("cards", loadout).catch((error) => error);
  const owned = await api.belongings();
  expect(code).toBe("invalid_loadout");
  expect(() => rules.fighter(loadout, owned)).toThrow(expect.objectContaining({ code }));
  expect(() => rules.fighter(loadout, owned)).toThrow(message);

  await server.equip(player, { level: 3, items: FLASKS });
  const saved = await api.saveLoadout("cards", loadout);
  expect(saved.fighter).toEqual(rules.fighter(loadout, await api.belongings()));
  expect(await api.loadout("cards")).toEqual(saved);
});

test("a won fight is confirmed, and its replay shows each seat its own hand", async () => {
  const { fight, arena, store } = await winnableFight();
  expect(() => fight.play(END_TURN)).toThrow(expect.objectContaining({ code: "illegal_move" }));
  await expect(sharedReplay(server.url, fight.id)).rejects.toMatchObject({ code: "match_live" });

  const answer = await followHints(fight).answer;
  expect(answer).toMatchObject({ match: fight.id, won: true, reason: "finished", illegal: [] });
  expect(arena.answers).toEqual([answer]);
  expect(storedLogs(store)).toEqual([]);
  expect(() => fight.play(END_TURN)).toThrow(expect.objectContaining({ code: "match_over" }));

  const [engine, replay] = [await loadCardsEngine(), await sharedReplay(server.url, fight.id)];
  expect(engine.playback(replay, 0).steps).toEqual(fight.state.steps);
  const { first } = engine.playback(replay, 1);
  expect([first.seat, first.hand.length]).toEqual([1, content.rules.opening_hands[1]]);
});

test("a fight is resumed where it was, and its content is not sent twice", async () => {
  const { guest, store, fight } = await winnableFight();
  followHints(fight, 4).close();
  await expect(fight.answer).rejects.toMatchObject({ code: "closed" });

  const tickets = vi.spyOn(guest.api, "ticket");
  expect((await openArena(guest, { store }).resume()).state).toEqual(fight.state);
  expect((await openArena(guest, { store }).start()).state).toEqual(fight.state);
  expect(tickets.mock.settledResults).toMatchObject([{ value: { content: null } }]);
  // Another device has the ticket, but not the moves.
  expect((await openArena(guest).resume()).state.steps).toEqual([]);
});

test("a fight goes on while the server is down, and a later run delivers the win", async () => {
  const { guest, store, arena, fight } = await winnableFight();
  followHints(fight, 2).close();
  await server.stop("SIGKILL");
  const resumed = followHints(await arena.resume());
  arena.close();
  await expect(resumed.answer).rejects.toMatchObject({ code: "closed" });

  const submits = vi.spyOn(guest.api, "submit");
  const later = openArena(guest, { store, loadEngine: () => Promise.reject(new Error("no wasm")) });
  await until(() => submits.mock.calls.length > 1);
  await server.start();
  await until(() => later.answers.length > 0);
  expect(later.answers).toMatchObject([{ match: fight.id, won: true }]);
});

test("the next fight waits for the result of the last", async () => {
  const { guest, arena, fight } = await winnableFight();
  vi.spyOn(guest.api, "submit").mockRejectedValueOnce(new TiltyardError("busy", "not now"));
  followHints(fight);
  expect((await arena.start()).id).not.toBe(fight.id);
  expect(arena.answers).toMatchObject([{ won: true }]);
});

test("a tab that has fallen behind catches up, and cannot give up the other's win", async () => {
  const { guest, store, fight } = await winnableFight();
  const behind = await openArena(guest, { store }).resume();
  followHints(fight, 3);
  expect(() => behind.play(KEEP)).toThrow(expect.objectContaining({ code: "stale_move" }));
  expect(behind.state).toEqual(fight.state);

  // The winning tab never gets its result through.
  vi.spyOn(guest.api, "submit").mockReturnValueOnce(new Promise(() => {}));
  followHints(fight);
  expect(await behind.giveUp()).toMatchObject({ won: true });
});

test("a tab on an ended fight, and another guest, leave a stored fight alone", async () => {
  const { guest, store, arena, fight } = await winnableFight();
  const stale = await openArena(guest, { store }).resume();
  await fight.giveUp();
  const next = followHints(await arena.start(), 2);

  expect(await followHints(stale).answer).toMatchObject({ won: false, reason: "abandoned" });
  await followHints((await winnableFight(store)).fight).answer;
  expect((await openArena(guest, { store }).resume()).state).toEqual(next.state);
});

test("a store that is full or garbled costs no win", async () => {
  const full = () => {
    throw new Error("quota exceeded");
  };
  const { fight } = await winnableFight({ getItem: () => "{", setItem: full, removeItem: full });
  expect(await followHints(fight).answer).toMatchObject({ won: true });
});

test("giving up spends the consumables that were used, and gives the others back", async () => {
  const guest = await newGuest(server);
  await server.equip(guest.player, { level: content.rules.max_level, items: FLASKS });
  const consumables = Object.keys(FLASKS);
  await guest.api.saveLoadout("cards", bareLoadout(content, { consumables }));
  const arena = openArena(guest);
  const fight = await arena.start(content.encounters[0].id);
  const item = content.consumables.findIndex(({ id }) => id === "healing_draught");
  const drink = () =>
    fight.state.legal.find((move) => move.type === "Consumable" && move.item === item);
  fight.play(KEEP);
  while (!drink()) fight.play(END_TURN);
  fight.play(drink());
  fight.close();

  expect(await arena.giveUp(fight.id)).toMatchObject({
    reason: "abandoned",
    used: ["healing_draught"],
  });
  expect((await guest.api.belongings()).items).toEqual({ ...FLASKS, healing_draught: 1 });
});

test("a fight stops at the ticket's last move", async () => {
  const guest = await newGuest(server);
  const ticket = await guest.api.ticket();
  vi.spyOn(guest.api, "ticket").mockResolvedValue({ ...ticket, maxMoves: 2 });
  const fight = followHints(await openArena(guest).start());
  expect(fight.state.steps.filter(({ by }) => by === 0)).toHaveLength(2);
  expect(fight.state).toMatchObject({ won: false, legal: [] });
  expect(await fight.answer).toMatchObject({ reason: "abandoned" });
});

test("an engine that is too old gets no ticket, and one that a deploy removed says so", async () => {
  const guest = await newGuest(server);
  const old = new Engine({ ...bindings, versions: () => ["1"] });
  const refusal = { code: "reload_required" };
  await expect(openArena(guest, { loadEngine: async () => old }).start()).rejects.toMatchObject(
    refusal,
  );
  expect((await guest.api.arena()).open).toBeNull();

  const loadGone = engineLoader(bindings, new URL("/assets/gone.wasm", server.url));
  await expect(loadGone()).rejects.toMatchObject(refusal);
});

test("resuming a fight that has expired tells its answer", async () => {
  await server.restart({ TILTYARD_MODES__CARDS__ARENA_TICKET_MS: "100" });
  const [guest, store] = [await newGuest(server), newStore()];
  followHints(await openArena(guest, { store }).start(), 1).close();
  await until(async () => (await guest.api.arena()).open === null);

  const later = openArena(guest, { store });
  expect(await later.resume()).toBeNull();
  expect(later.answers).toMatchObject([{ won: false, reason: "expired" }]);
  expect(storedLogs(store)).toEqual([]);
});
