import { Name } from "../common/Name.tsx";
import type { Board } from "./board.ts";

/** Who fights whom, in a few words. */
export function Billing({ board }: { board: Board }) {
  const foes = board.team("foe");
  return (
    <>
      <Name of={board.own} /> against{" "}
      {foes.length > 1 ? `${foes.length} foes` : <Name of={foes[0]} />}
    </>
  );
}
