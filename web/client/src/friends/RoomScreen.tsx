import type { Room } from "@tiltyard/sdk";
import { Avatar } from "../art/Avatar.tsx";
import { CopyLink } from "../common/CopyLink.tsx";
import { Name } from "../common/Name.tsx";
import { pathTo } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";

export function RoomScreen({ visit, room: { invite, status } }: { visit: Visit; room: Room }) {
  const { client } = visit;
  const title = invite ? "A private duel" : "A rematch";
  return (
    <main class="centred">
      <div class="panel waiting room">
        <h1>{title}</h1>
        <ul class="seats" aria-label="Seats">
          {status?.seats.map((player, seat) => (
            <li key={seat} data-free={!player}>
              <Avatar of={player ?? { avatar: null }} />
              {player ? <Name of={player} /> : "Free seat"}
            </li>
          ))}
        </ul>
        <p aria-live="polite">{status ? hint(visit, invite) : "Taking your seat…"}</p>
        {invite && <CopyLink path={pathTo("invite", invite)} />}
        <div class="actions">
          {status?.host === visit.player.id && (
            <button type="button" class="button" onClick={() => client.startWithBots()}>
              Play a bot instead
            </button>
          )}
          <button type="button" class="button" onClick={() => client.leaveQueue()}>
            Cancel
          </button>
        </div>
      </div>
    </main>
  );
}

function hint(visit: Visit, invite: string | null): string {
  if (!invite) return "It begins when your foe agrees.";
  return visit.mayQueue
    ? "Send a friend this link. The duel begins when both seats are taken."
    : "Your party can join from their lobby, and anyone else by this link.";
}
