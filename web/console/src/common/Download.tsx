import { saveFile } from "../../../client/src/common/save-file.ts";
import { notify } from "../../../client/src/state/notice.ts";
import { useAction } from "../../../client/src/state/use-action.ts";
import { sentence } from "../../../client/src/text/words.ts";

interface Props {
  label?: string;
  load(): Promise<Blob>;
  file: string;
}

export function Download({ label = "Download CSV", load, file }: Props) {
  const { busy, run } = useAction(() =>
    load().then(
      (contents) => saveFile(file, contents),
      (error) => notify(sentence(error)),
    ),
  );
  return (
    <button type="button" class="button" disabled={busy} onClick={run}>
      {label}
    </button>
  );
}
