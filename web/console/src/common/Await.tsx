import type { ComponentChildren } from "preact";
import type { Loaded } from "../../../client/src/state/use-loaded.ts";
import { Problem } from "../form/Field.tsx";
import { refusalText } from "../text/refusal.ts";

interface Props<Value> {
  for: Loaded<Value>;
  children(value: Value): ComponentChildren;
}

export function Await<Value>({ for: { value, error }, children }: Props<Value>) {
  if (value !== undefined) return <>{children(value)}</>;
  return <div class="empty">{error ? <Problem text={refusalText(error)} /> : "Loading…"}</div>;
}
