import type { Reward } from "@tiltyard/sdk";
import { figure } from "../text/tournament.ts";

/** An item goes by the name that the admin gave it, which need not be in the game's content. */
export function ItemList({ items }: { items: Reward["items"] }) {
  const listed = Object.entries(items);
  if (listed.length === 0) return null;
  return (
    <span class="items">
      {listed.map(([item, amount]) => (
        <span key={item} class="tag">
          <b>{figure(amount)}</b> <bdi>{item.replaceAll("_", " ")}</bdi>
        </span>
      ))}
    </span>
  );
}
