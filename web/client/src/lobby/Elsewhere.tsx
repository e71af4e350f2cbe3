import { Name } from "../common/Name.tsx";
import { enter, signOut, type Visit } from "../state/visit.ts";

export function Elsewhere({ visit }: { visit: Visit }) {
  const guest = visit.guest.value;
  return (
    <main class="centred">
      <div class="panel waiting" role="alert">
        <h1>Signed in elsewhere</h1>
        <p>
          <Name of={guest.player} /> is now playing in another window. To duel that window, be
          somebody else here.
        </p>
        <div class="actions">
          <button type="button" class="button primary" onClick={() => enter(guest)}>
            Play here
          </button>
          <button type="button" class="button" onClick={signOut}>
            Switch player
          </button>
        </div>
      </div>
    </main>
  );
}
