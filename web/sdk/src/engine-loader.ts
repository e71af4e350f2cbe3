import type { Bindings } from "./bindings.ts";
import { Engine } from "./engine.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import { answeredWith, unreachable } from "./http.ts";

interface NodeGlobals {
  process: { getBuiltinModule(name: "fs/promises"): { readFile(url: URL): Promise<BufferSource> } };
}

/** Makes a function that loads the engine once, and tries afresh after a failure. */
export function engineLoader<G extends Game>(
  bindings: Bindings,
  wasm: URL,
): () => Promise<Engine<G>> {
  let loading: Promise<Engine<G>> | undefined;
  async function load(): Promise<Engine<G>> {
    await bindings.default({ module_or_path: await read(wasm) });
    return new Engine(bindings);
  }
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    // Not an import, which a bundler would try to follow.
    const { process } = globalThis as unknown as NodeGlobals;
    return process.getBuiltinModule("fs/promises").readFile(url);
  }
  const response = await fetch(url).catch(unreachable);
  if (response.status === 404) {
    throw new TiltyardError("reload_required", "a deploy has replaced this client's engine");
  }
  if (!response.ok) throw answeredWith(response.status);
  return response.arrayBuffer().catch(unreachable);
}
