import type { MatchEnd } from "@tiltyard/sdk";
import { RatingChange } from "../common/RatingChange.tsx";

export function DuelSpoils({ end: { ratings, seat } }: { end: MatchEnd }) {
  const rating = ratings[seat];
  if (!rating) return null;
  return (
    <dl class="spoils">
      <dt>Rating</dt>
      <dd>
        <RatingChange {...rating} />
      </dd>
    </dl>
  );
}
