import type { Tournament } from "../admin.ts";
import { Badge, type Tone } from "../common/layout.tsx";
import { PHASES } from "../text/names.ts";

const TONES: Record<Tournament["phase"], Tone> = {
  scheduled: "info",
  running: "good",
  settling: "warning",
  ended: "plain",
  cancelled: "bad",
};

export function PhaseBadge({ of: { phase } }: { of: Tournament }) {
  return <Badge tone={TONES[phase]}>{PHASES[phase]}</Badge>;
}
