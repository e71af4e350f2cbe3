import { Name } from "../../../client/src/common/Name.tsx";
import { linkTo } from "../state/place.ts";
import { Badge } from "./layout.tsx";

/** A bot has no page. */
export function PlayerLink({ of }: { of: { id: string | null; nickname: string; bot?: boolean } }) {
  if (of.bot || of.id === null) {
    return (
      <span class="muted">
        <Name of={of} /> {of.bot && of.nickname !== "Bot" && <Badge>bot</Badge>}
      </span>
    );
  }
  return (
    <a href={linkTo("players", of.id)}>
      <Name of={of} />
    </a>
  );
}
