import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { notice } from "../state/notice.ts";

interface Props {
  reconnecting: boolean;
  children: ComponentChildren;
}

export function Notices({ reconnecting, children }: Props) {
  return (
    <div class="notices" role="status">
      {reconnecting && (
        <p class="notice notice-offline">
          <Icon name={SYMBOLS.offline} /> Reconnecting…
        </p>
      )}
      {notice.value && <p class="notice">{notice.value}</p>}
      {children}
    </div>
  );
}
