import type { MatchTerms } from "@tiltyard/sdk";

/** What hangs on a match, and whom it is played with. */
export function Marks({ terms: { rated, origin, bots } }: { terms: MatchTerms }) {
  return (
    <span class="marks">
      <span class={rated ? "tag rated" : "tag"}>{rated ? "rated" : "unrated"}</span>{" "}
      {origin === "private" && <span class="tag">private</span>}{" "}
      {bots && origin !== "arena" && <span class="tag">bot match</span>}
    </span>
  );
}
