import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { visit } from "../state/session.ts";
import { points } from "../text/tournament.ts";

/** The points that have just come, or those of the last fight. */
export function Gains({
  of,
  class: variant = "",
}: {
  of: "freshGains" | "fightGains";
  class?: string;
}) {
  const tournaments = visit.value?.tournaments;
  return [...(tournaments?.[of].value ?? [])].map(([id, gained]) => (
    <p key={id} class={`gain ${variant}`}>
      <Icon name={SYMBOLS.tournament} /> <b>+{points(gained)}</b>{" "}
      <bdi class="name">{tournaments?.find(id)?.tournament.name}</bdi>
    </p>
  ));
}
