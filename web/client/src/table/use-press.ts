import { useRef } from "preact/hooks";
import type { Board } from "./board.ts";
import type { Option } from "./options.ts";

/**
 * Makes the handlers for something playable. Hovering and focusing show its text, so a mouse or a
 * key plays it at once. A finger has read nothing yet, so a tap opens it first.
 */
export function usePress(board: Board) {
  const pointer = useRef("mouse");
  return (option: Option, read: () => void) => ({
    onPointerDown({ pointerType }: PointerEvent) {
      pointer.current = pointerType;
    },
    onClick({ detail: clicks }: MouseEvent) {
      const tapped = clicks > 0 && pointer.current !== "mouse";
      if (tapped || option.obstacle) read();
      // The second half of a double click would play whichever card slid under the pointer.
      else if (clicks < 2) board.choose(option);
    },
  });
}
