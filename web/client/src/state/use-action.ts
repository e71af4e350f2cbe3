import { useState } from "preact/hooks";
import { sentence } from "../text/words.ts";

export interface Action {
  busy: boolean;
  /** Why the last try failed, or "". */
  problem: string;
  run(): Promise<void>;
}

/** A call that the player starts, and may have to wait for or try again. */
export function useAction(act: () => Promise<unknown>): Action {
  const [state, setState] = useState({ busy: false, problem: "" });
  async function run() {
    setState({ busy: true, problem: "" });
    const problem = await act().then(() => "", sentence);
    setState({ busy: false, problem });
  }
  return { ...state, run };
}
