import { useKeys } from "../state/use-keys.ts";
import type { Board } from "./board.ts";
import { targetOf } from "./options.ts";

/** The line over the stage that asks for a target, or gives a hint. */
export function Prompt({ board }: { board: Board }) {
  const { aiming } = board;
  const cancel = () => board.inspect(null);
  useKeys({ Escape: aiming && cancel });
  const hint = hintText(board);
  return (
    <div class="prompt" role="status">
      {aiming ? (
        <p class="notice">
          <span>
            Choose a target for <b>{aiming.ability.name}</b>
          </span>
          <button type="button" class="link" onClick={cancel}>
            Cancel
          </button>
        </p>
      ) : (
        hint && <p class="notice hint">{hint}</p>
      )}
    </div>
  );
}

function hintText(board: Board): string | null {
  const hint = board.scene.control?.hint;
  if (!hint) return null;
  const option = board.optionOf(hint);
  if (!option) return "Your squire would end the turn.";
  const target = targetOf(hint);
  const aim = target === undefined ? "" : ` on ${board.seat(target).nickname}`;
  return `Your squire would ${hint.type === "Play" ? "play" : "use"} ${option.ability.name}${aim}.`;
}
