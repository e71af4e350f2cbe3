import { useEffect, useState } from "preact/hooks";
import { type Loaded, useLoaded } from "../../../client/src/state/use-loaded.ts";
import { revision } from "./http.ts";

const LIVE_PAUSE_MS = 2000;
const TYPING_PAUSE_MS = 200;

/** Loads again whenever a key changes, and after each change that this tab makes. */
export function useAnswer<Value>(load: () => Promise<Value>, ...keys: unknown[]): Loaded<Value> {
  return useLoaded(load, revision.value, ...keys);
}

/** For what changes by itself. The pause follows the answer, so a slow server is asked less. */
export function useLiveAnswer<Value>(
  load: () => Promise<Value>,
  ...keys: unknown[]
): Loaded<Value> {
  const [round, setRound] = useState(0);
  const loaded = useAnswer(load, round, ...keys);
  useEffect(() => {
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      setRound((round) => round + 1);
    }, LIVE_PAUSE_MS);
    return () => clearInterval(timer);
  }, [loaded]);
  return loaded;
}

/** Follows `value` once typing pauses. It keeps its identity for as long as its JSON does. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  const json = JSON.stringify(value);
  useEffect(() => {
    if (json === JSON.stringify(settled)) return;
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [json]);
  return settled;
}
