import { SYMBOLS } from "../art/symbols.ts";
import { SpeedButton } from "../common/SpeedButton.tsx";
import { Tool } from "../common/Tool.tsx";
import { useKeys } from "../state/use-keys.ts";
import type { Screening } from "./screening.ts";

export function Transport({ screening }: { screening: Screening }) {
  const { reel } = screening;
  const position = reel.position.value;
  const playing = reel.playing.value;
  const { length } = reel.steps.value;
  const step = (by: number) => () => reel.seek(reel.position.value + by);
  const toggle = () => screening.toggle();
  useKeys({
    " ": toggle,
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    Home: () => reel.seek(0),
    End: () => reel.skip(),
  });
  return (
    <section class="transport" aria-label="Playback">
      <Tool icon={SYMBOLS.back} label="Step back" idle={position === 0} onClick={step(-1)} />
      <Tool
        icon={playing ? SYMBOLS.pause : SYMBOLS.play}
        label={playing ? "Pause" : "Play"}
        onClick={toggle}
      />
      <Tool icon={SYMBOLS.forward} label="Step forward" idle={reel.atEnd} onClick={step(1)} />
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={`Move ${position} of ${length}`}
        max={length}
        value={position}
        onInput={({ currentTarget }) => reel.seek(currentTarget.valueAsNumber)}
      />
      <span class="counter" aria-hidden="true">
        {position}/{length}
      </span>
      <SpeedButton />
      <small class="muted keys">
        <kbd>Space</kbd> <kbd>←</kbd> <kbd>→</kbd> <kbd>Home</kbd> <kbd>End</kbd>
      </small>
    </section>
  );
}
