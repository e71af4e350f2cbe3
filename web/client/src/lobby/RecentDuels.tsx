import type { MatchSummary } from "@tiltyard/sdk";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { downloadReplay } from "../state/replay.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { MODE, type Visit } from "../state/visit.ts";
import { verdict } from "../text/result.ts";
import { sentence } from "../text/words.ts";

const SHOWN = 8;
const WHEN = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export function RecentDuels({ visit }: { visit: Visit }) {
  const { value, error } = useLoaded(
    () => visit.client.api.history({ limit: SHOWN }),
    visit.missed.value,
  );
  const duels = value?.matches.filter(({ mode }) => mode === MODE);
  return (
    <section class="panel recent" aria-label="Recent duels">
      <h2>Recent duels</h2>
      {error ? <p role="alert">{sentence(error)}</p> : null}
      {duels?.length === 0 && (
        <p class="muted">
          None yet. To duel a friend, send them this page’s address and press “Find a duel”
          together.
        </p>
      )}
      <ul>
        {duels?.map((duel) => (
          <Row key={duel.match} visit={visit} duel={duel} />
        ))}
      </ul>
    </section>
  );
}

function Row({ visit, duel }: { visit: Visit; duel: MatchSummary }) {
  const seat = duel.players.findIndex(({ id }) => id === visit.guest.value.player.id);
  const foe = duel.players[1 - seat];
  const { tone, title } = verdict({ ...duel, seat });
  const when = WHEN.format(new Date(duel.endedAt));
  return (
    <li class={`tone-${tone}`}>
      <Icon name={SYMBOLS[tone]} />
      <div>
        <p>
          <b>{title}</b> against {foe?.bot ? "a bot" : <Name of={foe} />}
        </p>
        <time class="muted" dateTime={duel.endedAt}>
          {when}
          {duel.reason === "conceded" && " · conceded"}
        </time>
      </div>
      <button
        type="button"
        class="tool"
        title="Download replay"
        aria-label={`Download replay of ${when}`}
        onClick={() => downloadReplay(visit.client.api, duel.match)}
      >
        <Icon name={SYMBOLS.download} />
      </button>
    </li>
  );
}
