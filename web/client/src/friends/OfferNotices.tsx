import { Name } from "../common/Name.tsx";
import { PATHS, route } from "../state/route.ts";
import type { Visit } from "../state/visit.ts";

/** Offers of a rematch, for a player who is free to accept and has left that duel's table. */
export function OfferNotices({ visit }: { visit: Visit }) {
  const duel = visit.duel.value;
  if (visit.ticket.value || visit.room.value || (duel && !duel.state.value.end)) return null;
  const atTable = route.value === PATHS.lobby ? duel?.match.id : undefined;
  return visit.offers.value
    .filter(({ match }) => match !== atTable)
    .map(({ match, waiting }) => (
      <p key={match} class="notice offer">
        <span>
          <Name of={waiting[0]} /> wants a rematch.
        </span>
        <button type="button" class="link" onClick={() => visit.askRematch(match)}>
          Accept
        </button>
        <button type="button" class="link" onClick={() => visit.client.declineRematch(match)}>
          Decline
        </button>
      </p>
    ));
}
