import type { QueueStatus, QueueTicket } from "@tiltyard/sdk";
import { Waiting } from "../common/Waiting.tsx";
import { useTick } from "../state/use-tick.ts";
import type { Visit } from "../state/visit.ts";
import { minutesAndSeconds } from "../text/words.ts";

/** The region of a server that names none. */
const ONLY_REGION = "default";

export function Queueing({ visit, ticket }: { visit: Visit; ticket: QueueTicket }) {
  useTick();
  const { status, since } = ticket;
  const waitedMs = performance.now() - since;
  return (
    <Waiting title="Seeking a challenger">
      {status && (
        <dl class="figures">
          <Figure name="Waited" value={minutesAndSeconds(waitedMs)} />
          <Figure name="Your rating" value={String(status.rating)} />
          <Figure name="Seeking" value={status.range.map((end) => Math.max(end, 0)).join("–")} />
        </dl>
      )}
      {status && status.regions[0] !== ONLY_REGION && (
        <p class="muted">Looking in {status.regions.join(", ")}</p>
      )}
      <p>{status ? hint(status, waitedMs) : "Joining the queue…"}</p>
      <button type="button" class="button" onClick={() => visit.client.leaveQueue()}>
        Cancel
      </button>
    </Waiting>
  );
}

function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function hint({ botAfterMs }: QueueStatus, waitedMs: number): string {
  if (botAfterMs === 0) return "The duel begins when another player joins.";
  const seconds = Math.ceil((botAfterMs - waitedMs) / 1000);
  return seconds > 0 ? `If nobody comes, a bot joins in ${seconds} s.` : "A bot is saddling up…";
}
