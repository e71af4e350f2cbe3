import type { MatchSummary, PlayerId } from "@tiltyard/sdk";
import type { Content } from "@tiltyard/sdk/cards";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Marks } from "../common/Marks.tsx";
import { Name } from "../common/Name.tsx";
import { Pager, usePages } from "../common/Pager.tsx";
import { RatingChange } from "../common/RatingChange.tsx";
import { byId } from "../content/lookup.ts";
import { MODE } from "../state/mode.ts";
import { pathTo } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { fightVerdict, verdict } from "../text/result.ts";
import { sentence, WHEN } from "../text/words.ts";

const PAGE = 7;

interface Props {
  player: PlayerId;
  content: Content;
}

export function History({ visit, player, content }: Props & { visit: Visit }) {
  const { api } = visit.client;
  const own = player === visit.player.id;
  const pages = usePages();
  const paging = { limit: PAGE, after: pages.after };
  const { value, error } = useLoaded(
    // Only one's own has the private matches.
    () => (own ? api.history(paging) : api.historyOf(player, paging)),
    pages.after,
    visit.missed.value,
    visit.arena.missed.value,
  );
  const matches = value?.matches.filter(({ mode }) => mode === MODE);
  return (
    <section class="panel recent" aria-label="Recent fights">
      <h2>Recent fights</h2>
      {error ? <p role="alert">{sentence(error)}</p> : null}
      {matches?.length === 0 && (
        <p class="muted">None yet.{own && " Find a duel, invite a friend or try the arena."}</p>
      )}
      <ul>
        {matches?.map((summary) => (
          <Row key={summary.match} player={player} content={content} summary={summary} />
        ))}
      </ul>
      <Pager pages={pages} next={value?.next} />
    </section>
  );
}

function Row({ player, content, summary }: Props & { summary: MatchSummary }) {
  const { match, players, arena, reason, endedAt, ratings, voided } = summary;
  const seat = players.findIndex(({ id }) => id === player);
  const { tone, title } = arena
    ? fightVerdict({ ...arena, reason })
    : verdict({ ...summary, seat });
  const encounter = arena?.opponent.encounter;
  const foe = arena ? arena.opponent.rival : players.find(({ bot }, at) => at !== seat && !bot);
  const rating = ratings[seat];
  return (
    <li class={`tone-${tone}`} data-voided={voided}>
      <a href={pathTo("replay", match)} title="Watch the replay">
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
            {voided ? " · voided" : reason !== "finished" && ` · ${reason}`}
          </small>
        </div>
        {rating ? <RatingChange {...rating} /> : <Marks terms={summary} />}
      </a>
    </li>
  );
}
