import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { vi } from "vitest";

export const BINARY = resolve(process.env.SERVER_BINARY ?? "../target/debug/tiltyard");
const TEST_GAMES = join(dirname(BINARY), "examples", "test_games");
const CARDS = new URL("../../../config/cards.toml", import.meta.url);

const ADMIN_TOKEN = "the-admin-of-these-tests";

const SETTINGS = { TILTYARD_ADMIN_TOKEN: ADMIN_TOKEN, TILTYARD_LIMITS__ENABLED: "false" };

/** No bot comes, no clock runs out and any ratings meet, unless a test asks otherwise. */
function calm(mode) {
  const settings = {
    BOT_AFTER_MS: 0,
    TURN_MS: 120_000,
    GRACE_MS: 120_000,
    RATING_GAP: 5000,
    MAX_GAP: 5000,
  };
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      `TILTYARD_MODES__${mode}__${name}`,
      `${value}`,
    ]),
  );
}

/** The real binary, with a port and a database of its own. */
export class Server {
  #process;
  #output = "";

  /** `editCards` takes the text of the content file, and returns that of the one to serve. */
  static launch(settings = {}, editCards = null) {
    return Server.#launch(BINARY, { ...calm("CARDS"), ...settings }, editCards);
  }

  /** It has `auction`, for four players, and `pairs`, for two teams of two, but no `cards`. */
  static withTestGames() {
    return Server.#launch(TEST_GAMES, { ...calm("AUCTION"), ...calm("PAIRS") });
  }

  static async #launch(binary, settings, editCards) {
    if (!existsSync(binary)) throw new Error(`${binary} is missing: build it or set SERVER_BINARY`);
    const server = new Server();
    server.binary = binary;
    server.settings = { ...SETTINGS, ...settings };
    server.directory = mkdtempSync(join(tmpdir(), "tiltyard-web-"));
    // Under root, PostgreSQL runs as another user, who has to reach its files.
    chmodSync(server.directory, 0o755);
    if (editCards) {
      const path = join(server.directory, "cards.toml");
      writeFileSync(path, editCards(readFileSync(CARDS, "utf8")));
      server.settings.TILTYARD_MODES__CARDS__CONTENT = path;
    }
    server.port = await freePort();
    server.url = `http://127.0.0.1:${server.port}`;
    await server.start().catch(async (error) => {
      await server.dispose();
      throw error;
    });
    return server;
  }

  async start() {
    const options = [
      "--listen",
      `127.0.0.1:${this.port}`,
      "--data-dir",
      join(this.directory, "data"),
    ];
    this.#process = spawn(this.binary, ["serve", ...options], {
      env: { ...process.env, ...this.settings },
    });
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.on("data", (chunk) => {
        this.#output += chunk;
      });
    }
    await vi.waitFor(
      async () => {
        const health = await fetch(`${this.url}/healthz`).catch(() => null);
        if (!health?.ok) throw new Error(`the server is not ready:\n${this.#output}`);
      },
      { timeout: 30_000, interval: 50 },
    );
  }

  async stop(signal) {
    if (this.#process.exitCode !== null || this.#process.signalCode !== null) return;
    this.#process.kill(signal);
    await once(this.#process, "exit");
  }

  /** A deploy: the same port and database, with these settings changed. */
  async restart(settings) {
    await this.stop("SIGTERM");
    Object.assign(this.settings, settings);
    await this.start();
  }

  async admin(method, path, body) {
    const response = await fetch(`${this.url}/admin/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  async equip(player, { level = 1, items }) {
    await this.admin("PATCH", `players/${player.id}`, { level });
    if (items) await this.admin("POST", `players/${player.id}/items`, { items });
  }

  /** Publishes the content file as `edit` leaves it, with no restart. Returns its hash. */
  async publishCards(edit) {
    const toml = edit(readFileSync(CARDS, "utf8"));
    const { hash } = await this.admin("POST", "modes/cards/contents", { toml });
    await this.admin("PATCH", "modes/cards", { content: hash });
    return hash;
  }

  async dispose() {
    await this.stop("SIGTERM");
    rmSync(this.directory, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
