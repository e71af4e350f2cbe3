import type { FightAnswer } from "@tiltyard/sdk";
import type { Content } from "@tiltyard/sdk/cards";
import { itemName } from "../content/lookup.ts";
import { signed } from "../text/result.ts";

export function Spoils({ answer, content }: { answer: FightAnswer; content?: Content }) {
  const { rating, ratingChange, used } = answer;
  return (
    <dl class="spoils">
      <dt>Rating</dt>
      <dd>
        {Math.round(rating)} <b>{signed(ratingChange)}</b>
      </dd>
      <dt>Items used</dt>
      <dd>{used.map((id) => itemName(content, id)).join(", ") || "None"}</dd>
    </dl>
  );
}
