import type { PlayerId } from "@tiltyard/sdk";
import { Avatar } from "../art/Avatar.tsx";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { DeadEnd, isUnknown, Loading } from "../common/Loading.tsx";
import { Name } from "../common/Name.tsx";
import { Page } from "../common/Page.tsx";
import { loadRules } from "../state/mode.ts";
import { PATHS, pathTo } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { History } from "./History.tsx";
import { Ratings } from "./Ratings.tsx";

export function ProfileScreen({ visit, id }: { visit: Visit; id: PlayerId }) {
  const { api } = visit.client;
  const { value, error } = useLoaded(() => Promise.all([api.profile(id), loadRules(api)]), id);
  if (isUnknown(error)) {
    return <DeadEnd title="No such player">This server knows nobody by that link.</DeadEnd>;
  }
  if (!value) return <Loading title="Reading the rolls" error={error} />;
  const [{ player, level, ratings, playing }, { content }] = value;
  const own = player.id === visit.player.id;
  return (
    <Page visit={visit} class="profile">
      <section class="panel record" aria-label="Profile">
        <header>
          <Avatar of={player} />
          <div>
            <h2>
              <Name of={player} />
            </h2>
            <p class="muted">
              Level {level} {playing && <span class="tag warning">in a duel</span>}
            </p>
          </div>
          {own && (
            <a class="button" href={PATHS.account}>
              Edit
            </a>
          )}
          {playing && !own && (
            <a class="button primary" href={pathTo("watch", playing)}>
              <Icon name={SYMBOLS.watch} /> Watch
            </a>
          )}
        </header>
        <Ratings visit={visit} player={player.id} ratings={ratings} />
      </section>
      <History visit={visit} player={player.id} content={content} />
    </Page>
  );
}
