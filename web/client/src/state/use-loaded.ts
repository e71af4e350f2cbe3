import { untilAnswered } from "@tiltyard/sdk";
import { useEffect, useState } from "preact/hooks";

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
}

/** Loads again whenever a key changes, and keeps trying while the server is away. */
export function useLoaded<Value>(load: () => Promise<Value>, ...keys: unknown[]): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    const unwanted = new AbortController();
    const show = (next: Loaded<Value>) => unwanted.signal.aborted || setLoaded(next);
    untilAnswered(load, unwanted.signal).then(
      (value) => show({ value }),
      (error) => show({ error }),
    );
    return () => unwanted.abort();
  }, keys);
  return loaded;
}
