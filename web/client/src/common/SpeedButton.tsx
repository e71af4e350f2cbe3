import { cycleSpeed, speed } from "../state/reel.ts";

export function SpeedButton() {
  const label = `Speed ${speed.value}×`;
  return (
    <button type="button" class="tool speed" aria-label={label} title={label} onClick={cycleSpeed}>
      {speed.value}×
    </button>
  );
}
