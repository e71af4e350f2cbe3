import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { vi } from "vitest";

export const BINARY = resolve(process.env.SERVER_BINARY ?? "../target/debug/tiltyard");
const CARDS = new URL("../../../config/cards.toml", import.meta.url);

const ADMIN_TOKEN = "the-admin-of-these-tests";

/** No bot comes and no clock runs out, unless a test asks for it. */
const SETTINGS = {
  TILTYARD_ADMIN_TOKEN: ADMIN_TOKEN,
  TILTYARD_LIMITS__ENABLED: "false",
  TILTYARD_MODES__CARDS__BOT_AFTER_MS: "0",
  TILTYARD_MODES__CARDS__TURN_MS: "120000",
  TILTYARD_MODES__CARDS__GRACE_MS: "120000",
};

/** The real binary, with a port and a database of its own. */
export class Server {
  #process;
  #output = "";

  /** `editCards` takes the text of the content file, and returns that of the one to serve. */
  static async launch(settings = {}, editCards = null) {
    if (!existsSync(BINARY)) throw new Error(`${BINARY} is missing: build it or set SERVER_BINARY`);
    const server = new Server();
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
    this.#process = spawn(BINARY, ["serve", ...options], {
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
    return response.json();
  }

  async equip(player, { level = 1, items }) {
    await this.admin("PUT", `players/${player.id}/level`, { level });
    if (items) await this.admin("POST", `players/${player.id}/items`, { items });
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
