import type { MatchId } from "@tiltyard/sdk";
import { CopyLink } from "../common/CopyLink.tsx";
import { Dialog } from "../common/Dialog.tsx";
import { pathTo } from "../state/route.ts";

export function Share({ match, onClose }: { match: MatchId; onClose(): void }) {
  return (
    <Dialog label="Share this replay" onClose={onClose}>
      <h2>Share this replay</h2>
      <p>Anyone with the link can watch it from any seat, with no account.</p>
      <CopyLink path={pathTo("replay", match)} />
    </Dialog>
  );
}
