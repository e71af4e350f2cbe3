import type { NewRating } from "@tiltyard/sdk";
import { signed } from "../text/result.ts";

export function RatingChange({ rating, change }: NewRating) {
  return (
    <span class={`rating-change ${change < 0 ? "tone-defeat" : "tone-victory"}`}>
      {Math.round(rating)} <b>{signed(change)}</b>
    </span>
  );
}
