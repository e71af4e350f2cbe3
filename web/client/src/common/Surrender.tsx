import { Dialog } from "./Dialog.tsx";

interface Props {
  /** Such as "Concede". */
  verb: string;
  onConfirm(): void;
  onClose(): void;
}

export function Surrender({ verb, onConfirm, onClose }: Props) {
  function confirm() {
    onClose();
    onConfirm();
  }
  return (
    <Dialog label={`${verb}?`} class="narrow" onClose={onClose}>
      <h2>{verb}?</h2>
      <p>It counts as a defeat.</p>
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          Fight on
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          Yes, {verb.toLowerCase()}
        </button>
      </div>
    </Dialog>
  );
}
