import { TiltyardError } from "@tiltyard/sdk";
import { useEffect, useState } from "preact/hooks";

const RETRY_MS = 1500;

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
}

/** Loads again whenever `key` changes, and keeps trying while the server is away. */
export function useLoaded<Value>(load: () => Promise<Value>, key: unknown): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let wanted = true;
    async function attempt() {
      if (!wanted) return;
      try {
        const value = await load();
        if (wanted) setLoaded({ value });
      } catch (error) {
        if (error instanceof TiltyardError && error.transient) setTimeout(attempt, RETRY_MS);
        else if (wanted) setLoaded({ error });
      }
    }
    void attempt();
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded;
}
