import type { ComponentChildren } from "preact";
import { usePages } from "../../../client/src/common/Pager.tsx";
import { useAnswer, useLiveAnswer } from "../state/use-answer.ts";
import { Await } from "./Await.tsx";

interface Props<Page> {
  /** Give the component a `key` of whatever else this depends on, to start at the first page. */
  load(after: string | undefined): Promise<Page>;
  children(page: Page): ComponentChildren;
}

function pagedBy(useLoader: typeof useAnswer) {
  return function Paged<Page extends { next: string | number | null }>(props: Props<Page>) {
    const pages = usePages();
    const loaded = useLoader(() => props.load(pages.after), pages.after);
    const next = loaded.value?.next ?? null;
    return (
      <>
        <Await for={loaded}>{props.children}</Await>
        {(pages.after !== undefined || next !== null) && (
          <nav class="pager" aria-label="Pages">
            <button type="button" class="button" disabled={!pages.after} onClick={pages.back}>
              Previous
            </button>
            <button
              type="button"
              class="button"
              disabled={next === null}
              onClick={() => pages.forward(String(next))}
            >
              Next
            </button>
          </nav>
        )}
      </>
    );
  };
}

export const Paged = pagedBy(useAnswer);
export const LivePaged = pagedBy(useLiveAnswer);
