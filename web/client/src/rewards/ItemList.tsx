import type { Reward } from "@tiltyard/sdk";
import { figure } from "../text/tournament.ts";

/** An item goes by the name that the admin gave it, which need not be in the game's content. */
export function ItemList({ items }: { items: Reward["items"] }) {
  return (
    <span class="items">
      {Object.entries(items).map(([item, amount = 0]) => (
        <span key={item} class="tag">
          <b>{figure(amount)}</b> <bdi>{item.replaceAll("_", " ")}</bdi>
        </span>
      ))}
    </span>
  );
}
