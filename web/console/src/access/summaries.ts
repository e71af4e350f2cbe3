import { request } from "../../../sdk/src/http.ts";
import type { AuditEntry } from "../admin.ts";

interface OpenApi {
  paths: Record<string, Record<string, { summary: string }>>;
}

type Summarise = (call: Pick<AuditEntry, "method" | "path">) => string | undefined;

/** The API's own document says in words what each route does. */
export async function loadSummaries(): Promise<Summarise> {
  const { paths } = await request<OpenApi>("/openapi.json", {});
  const routes = Object.entries(paths).map(([template, methods]) => ({
    pattern: new RegExp(`^${template.replace(/\{\w+\}/g, "[^/]+")}$`),
    methods,
  }));
  return ({ method, path }) =>
    routes.find(({ pattern }) => pattern.test(path))?.methods[method.toLowerCase()]?.summary;
}
