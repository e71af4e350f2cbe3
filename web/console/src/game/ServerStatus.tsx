import { Facts } from "../common/layout.tsx";
import { game } from "../state/api.ts";
import { useLiveAnswer } from "../state/use-answer.ts";

export function ServerStatus() {
  const status = useLiveAnswer(game.status).value;
  return (
    <Facts
      of={{
        "Online on this server": status?.online ?? "…",
        "In the queue": status?.queued ?? "…",
        "Matches under way": status?.matches ?? "…",
      }}
    />
  );
}
