import { Icon } from "./Icon.tsx";

const SHIELD = "M5 9Q28 9 50 2 72 9 95 9V56C95 86 72 104 50 114 28 104 5 86 5 56Z";
const QUARTERS = "M50 2Q72 9 95 9V56H5C5 86 28 104 50 114Z";

/** A quartered shield in the colours of the livery around it. */
export function Crest({ art }: { art: string }) {
  return (
    <span class="crest">
      <svg viewBox="0 0 100 117" aria-hidden="true">
        <path class="crest-field" d={SHIELD} />
        <path class="crest-quarters" d={QUARTERS} />
        <path class="crest-rim" d={SHIELD} />
        <path class="crest-studs" d={SHIELD} />
      </svg>
      <Icon name={art} />
    </span>
  );
}
