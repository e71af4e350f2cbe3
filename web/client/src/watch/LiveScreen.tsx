import type { Billing } from "@tiltyard/sdk";
import { Fragment } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Marks } from "../common/Marks.tsx";
import { Page } from "../common/Page.tsx";
import { Pager, usePages } from "../common/Pager.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { MODE } from "../state/mode.ts";
import { pathTo } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { useTick } from "../state/use-tick.ts";
import type { Visit } from "../state/visit.ts";
import { sentence } from "../text/words.ts";

const PAGE = 8;
const RELOAD_MS = 5000;

export function LiveScreen({ visit }: { visit: Visit }) {
  const pages = usePages();
  const { value, error } = useLoaded(
    () => visit.client.api.liveMatches({ mode: MODE, limit: PAGE, after: pages.after }),
    pages.after,
    useTick(RELOAD_MS),
  );
  return (
    <Page visit={visit} class="single">
      <section class="panel live" aria-label="Live duels">
        <h2>Live duels</h2>
        {error ? <p role="alert">{sentence(error)}</p> : null}
        {value?.matches.length === 0 && (
          <p class="muted">The yard is quiet. Duels show here as they begin.</p>
        )}
        <ul>
          {value?.matches.map((billing) => (
            <Row key={billing.match} billing={billing} />
          ))}
        </ul>
        <Pager pages={pages} next={value?.next} />
      </section>
    </Page>
  );
}

function Row({ billing }: { billing: Billing }) {
  const { match, players } = billing;
  return (
    <li>
      <p class="pairing">
        {players.map((player, seat) => (
          <Fragment key={seat}>
            {seat > 0 && <span class="muted"> against </span>}
            <PlayerLink of={player} />
          </Fragment>
        ))}
      </p>
      <Marks terms={billing} />
      <a class="button primary" href={pathTo("watch", match)}>
        <Icon name={SYMBOLS.watch} /> Watch
      </a>
    </li>
  );
}
