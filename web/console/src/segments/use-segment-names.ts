import { segments } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";

/** Those that tell players apart, which `all` does not. */
export function useSegmentNames(): string[] {
  const known = useAnswer(segments.list).value?.segments ?? [];
  return known.map(({ segment }) => segment).filter((segment) => segment !== "all");
}
