import { MODE } from "../state/mode.ts";

const NAMES = new Map([
  [MODE, "Duels"],
  [`${MODE}.arena`, "Arena"],
]);

/** A score board goes by the name that its admin gave it. */
export function boardName(board: string): string {
  return (
    NAMES.get(board) ?? `${board.charAt(0).toUpperCase()}${board.slice(1).replace(/[-_.]/g, " ")}`
  );
}

/** "2027-S1" is "2027, season 1". */
export function seasonName(season: string): string {
  return season.replace("-S", ", season ");
}
