import type { Api } from "./api.ts";
import type { Session } from "./generated/protocol.ts";
import { LONGEST_REFRESH_MS } from "./limits.ts";
import { untilAnswered } from "./retry.ts";

/**
 * Refreshes the token at once, since a stored one may be of any age, and from then on in good time.
 * It ends when the token is refused, or when the function that it returns is called.
 */
export function keepFresh(api: Pick<Api, "refresh">): () => void {
  const stopping = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function refresh(): Promise<void> {
    const session = await untilAnswered(() => api.refresh(), stopping.signal).catch(() => null);
    if (session && !stopping.signal.aborted) timer = setTimeout(refresh, pause(session));
  }
  void refresh();
  return () => {
    stopping.abort();
    clearTimeout(timer);
  };
}

function pause({ expiresAt }: Session): number {
  const life = Date.parse(expiresAt) - Date.now();
  // A new token that seems to have expired tells only that this device's clock is wrong.
  return life > 0 ? Math.min(life / 2, LONGEST_REFRESH_MS) : LONGEST_REFRESH_MS;
}
