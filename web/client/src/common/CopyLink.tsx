import { useRef, useState } from "preact/hooks";

export function CopyLink({ path }: { path: string }) {
  const link = new URL(path, location.href).href;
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
    <div class="copy-link">
      <div class="field">
        <input ref={field} readOnly aria-label="Link" value={link} />
        <button type="button" class="button primary" onClick={copy}>
          Copy
        </button>
      </div>
      <p class="muted" role="status">
        {outcome}
      </p>
    </div>
  );
}
