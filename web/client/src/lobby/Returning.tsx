import { Waiting } from "../common/Waiting.tsx";
import type { Visit } from "../state/visit.ts";

export function Returning({ visit }: { visit: Visit }) {
  return (
    <Waiting title="Returning to your duel">
      <p>You need not wait here: if the duel is still on, it opens by itself.</p>
      <button type="button" class="button" onClick={() => visit.leaveTable()}>
        Go to the lobby
      </button>
    </Waiting>
  );
}
