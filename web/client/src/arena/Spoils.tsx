import type { FightAnswer } from "@tiltyard/sdk";
import type { Content } from "@tiltyard/sdk/cards";
import { RatingChange } from "../common/RatingChange.tsx";
import { itemName } from "../content/lookup.ts";

export function Spoils({ answer, content }: { answer: FightAnswer; content?: Content }) {
  const { rating, ratingChange, used } = answer;
  return (
    <dl class="spoils">
      <dt>Rating</dt>
      <dd>
        <RatingChange rating={rating} change={ratingChange} />
      </dd>
      <dt>Items used</dt>
      <dd>{used.map((id) => itemName(content, id)).join(", ") || "None"}</dd>
    </dl>
  );
}
