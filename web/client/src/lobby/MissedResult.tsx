import { ResultDialog } from "../common/ResultDialog.tsx";
import type { Visit } from "../state/visit.ts";

export function MissedResult({ visit }: { visit: Visit }) {
  const [end, ...others] = visit.missed.value;
  if (!end) return null;
  const dismiss = () => {
    visit.missed.value = others;
  };
  return (
    <ResultDialog
      key={end.match}
      api={visit.client.api}
      end={end}
      caption="While you were away"
      onClose={dismiss}
    >
      <button type="button" class="button primary" onClick={dismiss}>
        Continue
      </button>
    </ResultDialog>
  );
}
