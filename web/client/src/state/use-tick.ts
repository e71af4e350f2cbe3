import { useEffect, useState } from "preact/hooks";

const TICK_MS = 250;

/** Renders the component again and again, for one that shows a running time. */
export function useTick(): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
}
