import { useEffect, useState } from "preact/hooks";

const TICK_MS = 250;

/** Renders the component again and again, for one that shows a running time, and counts. */
export function useTick(everyMs = TICK_MS): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return ticks;
}
