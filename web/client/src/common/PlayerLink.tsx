import type { Participant, Player } from "@tiltyard/sdk";
import { Avatar } from "../art/Avatar.tsx";
import { pathTo } from "../state/route.ts";
import { Name } from "./Name.tsx";

/** Leads to the profile, which a bot has none of. */
export function PlayerLink({ of }: { of: Player | Participant }) {
  return (
    <a class="player" href={of.id === null ? undefined : pathTo("player", of.id)}>
      <Avatar of={of} />
      <Name of={of} />
    </a>
  );
}
