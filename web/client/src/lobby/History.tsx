import type { MatchSummary } from "@tiltyard/sdk";
import type { Content } from "@tiltyard/sdk/cards";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { byId } from "../content/lookup.ts";
import { MODE } from "../state/mode.ts";
import { replayPath } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { fightVerdict, verdict } from "../text/result.ts";
import { sentence, WHEN } from "../text/words.ts";

const PAGE = 7;

interface Props {
  visit: Visit;
  content: Content;
}

export function History({ visit, content }: Props) {
  /** Where each page begins, from the second to the one that is shown. */
  const [starts, setStarts] = useState<string[]>([]);
  const { value, error } = useLoaded(
    () => visit.client.api.history({ limit: PAGE, after: starts.at(-1) }),
    starts,
    visit.missed.value,
    visit.arena.missed.value,
  );
  const matches = value?.matches.filter(({ mode }) => mode === MODE);
  const next = value?.next;
  return (
    <section class="panel recent" aria-label="Recent fights">
      <h2>Recent fights</h2>
      {error ? <p role="alert">{sentence(error)}</p> : null}
      {matches?.length === 0 && (
        <p class="muted">
          None yet. To duel a friend, send them this page’s address and press “Find a duel”
          together.
        </p>
      )}
      <ul>
        {matches?.map((summary) => (
          <Row key={summary.match} visit={visit} content={content} summary={summary} />
        ))}
      </ul>
      <div class="actions">
        {starts.length > 0 && (
          <button type="button" class="link" onClick={() => setStarts(starts.slice(0, -1))}>
            Newer
          </button>
        )}
        {next && (
          <button
            type="button"
            class="link"
            onClick={() => setStarts([...new Set([...starts, next])])}
          >
            Older
          </button>
        )}
      </div>
    </section>
  );
}

function Row({ visit, content, summary }: Props & { summary: MatchSummary }) {
  const { match, players, arena, reason, endedAt } = summary;
  const seat = players.findIndex(({ id }) => id === visit.guest.value.player.id);
  const { tone, title } = arena
    ? fightVerdict({ ...arena, reason })
    : verdict({ ...summary, seat });
  const encounter = arena?.opponent.encounter;
  const foe = arena ? arena.opponent.rival : players.find(({ bot }, at) => at !== seat && !bot);
  return (
    <li class={`tone-${tone}`}>
      <a href={replayPath(match)} title="Watch the replay">
        <Icon name={SYMBOLS[tone]} />
        <div>
          <p>
            <b>{title}</b>{" "}
            {encounter ? (
              `in ${byId(content.encounters, encounter)?.name ?? encounter}`
            ) : (
              <>against {foe ? <Name of={foe} /> : "a bot"}</>
            )}
          </p>
          <small class="muted">
            {arena ? "Arena" : "Duel"} ·{" "}
            <time dateTime={endedAt}>{WHEN.format(new Date(endedAt))}</time>
            {reason !== "finished" && ` · ${reason}`}
          </small>
        </div>
        <Icon name={SYMBOLS.play} />
      </a>
    </li>
  );
}
