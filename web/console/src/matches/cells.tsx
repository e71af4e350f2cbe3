import { MODE } from "../../../client/src/state/mode.ts";
import type { Billing, MatchSummary } from "../admin.ts";
import { Badge } from "../common/layout.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { Confirm } from "../form/FormDialog.tsx";
import { matches } from "../state/api.ts";
import { linkTo } from "../state/place.ts";

const ORIGINS: Record<Billing["origin"], string> = {
  queue: "Queue",
  private: "Private",
  server: "Started by a server",
  arena: "Arena",
};

export function kindOf({ origin, rated }: Billing | MatchSummary): string {
  return rated ? `${ORIGINS[origin]}, rated` : ORIGINS[origin];
}

export function Seats({ of, winners = [] }: { of: Billing["players"]; winners?: boolean[] }) {
  return (
    <span class="seats">
      {of.map((player, seat) => (
        <span key={seat}>
          <PlayerLink of={player} /> {winners[seat] && <Badge tone="good">won</Badge>}
        </span>
      ))}
    </span>
  );
}

/** The viewer draws the card game only, so another game's replay is offered as its data. */
export function ReplayLink({ match, mode }: { match: string; mode: string }) {
  return mode === MODE ? (
    <a class="button" href={linkTo("replay", match)}>
      Replay
    </a>
  ) : (
    <a class="button" href={`/replays/${match}`} download={`tiltyard-${match}.json`}>
      Replay file
    </a>
  );
}

export function VoidButton({ match }: { match: string }) {
  return (
    <Confirm
      label="Void"
      needs="operate"
      title="Void this match?"
      action="Void the match"
      danger
      onSubmit={() => matches.void(match)}
    >
      Its rating changes are taken back, and so are its points in tournaments that still run. If it
      is still being played, it ends with no winner.
    </Confirm>
  );
}
