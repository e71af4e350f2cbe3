import { place } from "../state/place.ts";

/** The tab that the route asks for, or else the first. */
export function chosenTab<Tab extends string>(tabs: readonly [Tab, ...Tab[]]): Tab {
  return tabs.find((tab) => tab === place.value.query.get("tab")) ?? tabs[0];
}

export function Tabs({ page, tabs }: { page: string; tabs: readonly [string, ...string[]] }) {
  return (
    <nav class="tabs" aria-label="Tabs">
      {tabs.map((tab) => (
        <a key={tab} href={`${page}?tab=${tab}`} aria-current={tab === chosenTab(tabs) && "page"}>
          {tab.charAt(0).toUpperCase() + tab.slice(1)}
        </a>
      ))}
    </nav>
  );
}
