import { useState } from "preact/hooks";

export interface Pages {
  /** The cursor of the page that is shown. */
  after: string | undefined;
  back(): void;
  forward(next: string): void;
}

/** For a list that has cursors in one direction only. */
export function usePages(): Pages {
  /** Where each page begins, from the second to the one that is shown. */
  const [starts, setStarts] = useState<string[]>([]);
  return {
    after: starts.at(-1),
    back: () => setStarts(starts.slice(0, -1)),
    forward: (next) => setStarts([...new Set([...starts, next])]),
  };
}

export function Pager({ pages, next }: { pages: Pages; next?: string | null }) {
  return (
    <div class="actions">
      {pages.after && (
        <button type="button" class="link" onClick={pages.back}>
          Newer
        </button>
      )}
      {next && (
        <button type="button" class="link" onClick={() => pages.forward(next)}>
          Older
        </button>
      )}
    </div>
  );
}
