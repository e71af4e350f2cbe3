import { useLayoutEffect } from "preact/hooks";

const QUESTION = "Leave without saving your changes?";

/** Asks before a link, the back button or a reload throws away what was typed. */
export function useUnsaved(unsaved: boolean): void {
  useLayoutEffect(() => {
    if (!unsaved) return;
    const saved = new AbortController();
    const { signal } = saved;
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    globalThis.navigation?.addEventListener("navigate", askFirst, { signal });
    return () => saved.abort();
  }, [unsaved]);
}

/** A form that has saved goes on by itself, and is not asked. */
function askFirst(event: NavigateEvent): void {
  const leaves = event.userInitiated && event.hashChange && event.cancelable;
  if (leaves && !confirm(QUESTION)) event.preventDefault();
}
