import type { Visit } from "../state/visit.ts";

/** Connected again, but the match has not come: it may be moving between servers. */
export function Stranded({ visit }: { visit: Visit }) {
  return (
    <p class="notice stranded" role="status">
      Waiting for the server to resume this duel…
      <button type="button" class="link" onClick={() => visit.leaveTable()}>
        Go to the lobby
      </button>
    </p>
  );
}
