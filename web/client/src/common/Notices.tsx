import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { notice } from "../state/notice.ts";

export function Notices({ reconnecting }: { reconnecting: boolean }) {
  return (
    <div class="notices" role="status">
      {reconnecting && (
        <p class="notice notice-offline">
          <Icon name={SYMBOLS.offline} /> Reconnecting…
        </p>
      )}
      {notice.value && <p class="notice">{notice.value}</p>}
    </div>
  );
}
