import { outdated } from "../state/notice.ts";
import { Dialog } from "./Dialog.tsx";

const TITLE = "The game has been updated";

export function Reload() {
  return (
    <>
      <h2>{TITLE}</h2>
      <p>This page is too old for the server’s rules. Reload it to go on: nothing is lost.</p>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
    </>
  );
}

export function ReloadPrompt() {
  if (!outdated.value) return null;
  const dismiss = () => {
    outdated.value = false;
  };
  return (
    <Dialog label={TITLE} class="narrow" onClose={dismiss}>
      <Reload />
    </Dialog>
  );
}
