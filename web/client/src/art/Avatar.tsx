import { AVATARS } from "./avatars.ts";
import { Crest } from "./Crest.tsx";
import { PLAIN_LIVERY } from "./livery.ts";
import { SYMBOLS } from "./symbols.ts";

/** Another client may have set an avatar that this page does not know. */
export function Avatar({ of }: { of: { avatar: string | null; bot?: boolean } }) {
  const neutral = { art: of.bot ? SYMBOLS.bot : SYMBOLS.stranger, livery: PLAIN_LIVERY };
  const { art, livery } = AVATARS.get(of.avatar ?? "") ?? neutral;
  return (
    <span class={`avatar ${livery}`}>
      <Crest art={art} />
    </span>
  );
}
