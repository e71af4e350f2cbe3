import type { Signal } from "@preact/signals";
import type { FightAnswer, MatchId } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { Spoils } from "../arena/Spoils.tsx";
import { ResultDialog } from "../common/ResultDialog.tsx";
import { DuelSpoils } from "../duel/DuelSpoils.tsx";
import { loadRules } from "../state/mode.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { fightVerdict, type Verdict, verdict } from "../text/result.ts";

/** Results that came with no table showing, one at a time. */
export function MissedResults({ visit }: { visit: Visit }) {
  const [end] = visit.missed.value;
  const [answer] = visit.arena.missed.value;
  if (end) {
    return (
      <Missed queue={visit.missed} verdict={verdict(end)} caption="While you were away">
        <DuelSpoils end={end} />
      </Missed>
    );
  }
  if (!answer) return null;
  return (
    <Missed queue={visit.arena.missed} verdict={fightVerdict(answer)} caption="Your arena fight">
      <NamedSpoils visit={visit} answer={answer} />
    </Missed>
  );
}

interface Props {
  queue: Signal<{ match: MatchId }[]>;
  verdict: Verdict;
  caption: string;
  children?: ComponentChildren;
}

function Missed({ queue, children, ...result }: Props) {
  const [first, ...others] = queue.value;
  const dismiss = () => {
    queue.value = others;
  };
  return (
    <ResultDialog
      key={first}
      {...result}
      match={first?.match ?? null}
      spoils={children}
      onClose={dismiss}
    >
      <button type="button" class="button primary" onClick={dismiss}>
        Continue
      </button>
    </ResultDialog>
  );
}

function NamedSpoils({ visit, answer }: { visit: Visit; answer: FightAnswer }) {
  const { value } = useLoaded(() => loadRules(visit.client.api), visit);
  return <Spoils answer={answer} content={value?.content} />;
}
