import type { Account } from "../admin.ts";
import { linkTo } from "../state/place.ts";

export function SegmentBadges({ of: { segments, activity } }: { of: Account }) {
  return (
    <span class="badges">
      {[...activity, ...segments]
        .filter((segment) => segment !== "all")
        .map((segment) => (
          <a key={segment} class="badge plain" href={linkTo("segments", segment)}>
            {segment}
          </a>
        ))}
    </span>
  );
}
