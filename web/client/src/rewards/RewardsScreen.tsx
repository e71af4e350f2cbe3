import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { Pager, usePages } from "../common/Pager.tsx";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { ItemList } from "./ItemList.tsx";
import { RewardRow } from "./RewardRow.tsx";

const PAGE = 10;

export function RewardsScreen({ visit }: { visit: Visit }) {
  const { api } = visit.client;
  const { unclaimed, balances } = visit.tournaments;
  const pages = usePages();
  const { value, error } = useLoaded(
    () => Promise.all([api.rewards({ limit: PAGE, after: pages.after }), api.balances()]),
    pages.after,
    unclaimed.value,
    balances.value,
  );
  if (!value) return <Loading title="Opening the treasury" error={error} />;
  const [{ rewards, next }, items] = value;
  return (
    <Page visit={visit} class="single">
      <section class="panel sheet" aria-label="Your purse">
        <h2>Your purse</h2>
        {Object.keys(items).length > 0 ? <ItemList items={items} /> : <p class="muted">Empty.</p>}
      </section>
      <section class="panel sheet" aria-label="Rewards">
        <h2>Rewards</h2>
        {rewards.length === 0 && (
          <p class="muted">What you win in tournaments waits for you here.</p>
        )}
        <ul>
          {rewards.map((reward) => (
            <RewardRow key={reward.id} visit={visit} reward={reward} />
          ))}
        </ul>
        {(pages.after || next) && <Pager pages={pages} next={next} />}
      </section>
    </Page>
  );
}
