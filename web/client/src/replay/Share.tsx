import type { MatchId } from "@tiltyard/sdk";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../common/Dialog.tsx";
import { replayPath } from "../state/route.ts";

export function Share({ match, onClose }: { match: MatchId; onClose(): void }) {
  const link = new URL(replayPath(match), location.href).href;
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");

  async function copy() {
    field.current?.select();
    // A page on a LAN is no secure context, and so has no `navigator.clipboard`.
    const copied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    setOutcome(copied ? "Copied." : "The link is selected: copy it from there.");
  }

  return (
    <Dialog label="Share this replay" onClose={onClose}>
      <h2>Share this replay</h2>
      <p>Anyone with the link can watch it from any seat, with no account.</p>
      <div class="field">
        <input ref={field} readOnly aria-label="Link" value={link} />
        <button type="button" class="button primary" onClick={copy}>
          Copy
        </button>
      </div>
      <p class="muted" role="status">
        {outcome}
      </p>
    </Dialog>
  );
}
