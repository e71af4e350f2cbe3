import { TiltyardError } from "./error.ts";
import { FIRST_RETRY_MS, LONGEST_RETRY_MS } from "./limits.ts";

/** Jittered, so that a restarted server does not get all its clients back in one instant. */
export function retryDelay(failures: number): number {
  const ceiling = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
  return ceiling * (0.5 + Math.random() / 2);
}

/** Calls again after each transient failure. Once `signal` aborts, it rejects with its reason. */
export async function untilAnswered<Answer>(
  call: () => Promise<Answer>,
  signal?: AbortSignal,
): Promise<Answer> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof TiltyardError && error.transient)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}
