import { notify } from "../../../client/src/state/notice.ts";
import { useAction } from "../../../client/src/state/use-action.ts";
import { sentence } from "../../../client/src/text/words.ts";
import { download, type Query } from "../state/http.ts";

interface Props {
  label?: string;
  route: string;
  query?: Query;
  file: string;
}

export function Download({ label = "Download CSV", route, query, file }: Props) {
  const { busy, run } = useAction(() =>
    download(route, file, query).catch((error) => notify(sentence(error))),
  );
  return (
    <button type="button" class="button" disabled={busy} onClick={run}>
      {label}
    </button>
  );
}
