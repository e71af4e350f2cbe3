import type { QueueTicket } from "@tiltyard/sdk";
import { useMemo } from "preact/hooks";
import { Waiting } from "../common/Waiting.tsx";
import { useTick } from "../state/use-tick.ts";
import type { Visit } from "../state/visit.ts";

export function Queueing({ visit, ticket }: { visit: Visit; ticket: QueueTicket }) {
  useTick();
  // A new ticket, as after a reconnect, starts the server's wait afresh.
  const since = useMemo(() => performance.now(), [ticket]);
  return (
    <Waiting title="Seeking a challenger">
      <p>{hint(ticket, performance.now() - since)}</p>
      <button type="button" class="button" onClick={() => visit.client.leaveQueue()}>
        Cancel
      </button>
    </Waiting>
  );
}

function hint({ botAfterMs }: QueueTicket, waitedMs: number): string {
  if (botAfterMs === null) return "Joining the queue…";
  if (botAfterMs === 0) return "The duel begins when another player joins.";
  const seconds = Math.ceil((botAfterMs - waitedMs) / 1000);
  return seconds > 0 ? `If nobody comes, a bot joins in ${seconds} s.` : "A bot is saddling up…";
}
