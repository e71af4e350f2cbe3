import { useLayoutEffect } from "preact/hooks";

/** Page-wide shortcuts, by `KeyboardEvent.key`. They rest while a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function pressed(event: KeyboardEvent) {
      const action = actions[event.key];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      // These have their own use for the key.
      const owners = event.key === " " ? "select, button" : "select";
      if (document.querySelector("dialog[open]") || (event.target as Element).closest(owners))
        return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  });
}
