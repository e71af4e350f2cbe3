import type { Credited, Points } from "@tiltyard/sdk";
import type * as Wire from "../admin.ts";
import { ask, change, get, getFile, path } from "./http.ts";

/** The most that the server gives in one page of tournaments. */
const CALENDAR_PAGE = 1000;
const TABLES_PAGE = 6;

type After = string | undefined;

export const tournaments = {
  async between(from: string, to: string): Promise<Wire.Tournament[]> {
    const found: Wire.Tournament[] = [];
    let after: number | undefined;
    do {
      const query = { from, to, after, limit: CALENDAR_PAGE };
      const page = await get<Wire.Tournaments>("tournaments", query);
      found.push(...page.tournaments);
      after = page.next ?? undefined;
    } while (after !== undefined);
    return found;
  },
  show: (id: number | string) => get<Wire.Tournament>(path`tournaments/${id}`),
  create: (plan: Wire.Plan) => change<Wire.Tournament>("POST", "tournaments", plan),
  edit: (id: number, changes: Partial<Wire.Plan>) =>
    change<Wire.Tournament>("PATCH", path`tournaments/${id}`, changes),
  cancel: (id: number) => change("POST", path`tournaments/${id}/cancel`),
  tables: (id: number, after: After) =>
    get<Wire.Tables>(path`tournaments/${id}/tables`, { after, limit: TABLES_PAGE }),
  table: (id: number, table: string) =>
    get<Wire.TableStandings>(path`tournaments/${id}/tables/${table}`),
  standingsCsv: (id: number) => getFile(path`tournaments/${id}/standings.csv`),
  disqualified: (id: number, after: After) =>
    get<Wire.DisqualifiedPlayers>(path`tournaments/${id}/disqualified`, { after }),
  entry: (id: number, player: string) =>
    get<Wire.TournamentEntry>(path`tournaments/${id}/players/${player}`),
  correct: (id: number, player: string, correction: Wire.Correction) =>
    change("PATCH", path`tournaments/${id}/players/${player}`, correction),
};

export const series = {
  list: () => get<Wire.SeriesList>("series"),
  create: (recurrence: Wire.Recurrence) => change("POST", "series", recurrence),
  replace: (id: string, recurrence: Wire.Recurrence) =>
    change("PUT", path`series/${id}`, recurrence),
  remove: (id: string) => change("DELETE", path`series/${id}`),
  preview: (recurrence: Wire.Recurrence) => ask<Wire.Occurrences>("series/preview", recurrence),
};

export const bots = {
  rules: () => get<Wire.BotRules>("bot-rules"),
  replaceRules: (rules: Wire.BotRules) => change("PUT", "bot-rules", rules),
  preview: (table: Wire.PreviewRequest) => ask<Wire.Preview>("bot-preview", table),
};

export const segments = {
  list: () => get<Wire.Segments>("segments"),
  change: (segment: string, members: Partial<Wire.SegmentChange>) =>
    change<Wire.SegmentChanged>("POST", path`segments/${segment}/players`, members),
  pay: (segment: string, payment: Wire.WalletChange) =>
    change<Wire.SegmentPaid>("POST", path`segments/${segment}/wallet`, payment),
};

export const players = {
  find: (query: { q?: string; segment?: string; after?: After; limit?: number }) =>
    get<Wire.Accounts>("players", query),
  csv: (segment?: string) => getFile("players.csv", { segment }),
  export: (id: string) => getFile(path`players/${id}/export`),
  show: (id: string) => get<Wire.Account>(path`players/${id}`),
  edit: (id: string, edit: Wire.AccountEdit) => change("PATCH", path`players/${id}`, edit),
  remove: (id: string) => change("DELETE", path`players/${id}`),
  ban: (id: string, reason: string) => change("PUT", path`players/${id}/ban`, { reason }),
  liftBan: (id: string) => change("DELETE", path`players/${id}/ban`),
  resetLink: (id: string) => change<Wire.ResetLink>("POST", path`players/${id}/reset-link`),
  givePoints: (id: string, credit: Points) =>
    change<Credited>("POST", path`players/${id}/points`, credit),
  wallet: (id: string) => get<Wire.Balances>(path`players/${id}/wallet`),
  pay: (id: string, payment: Wire.WalletChange) =>
    change<Wire.Wallet>("POST", path`players/${id}/wallet`, payment),
  ledger: (id: string, after: After) => get<Wire.Ledger>(path`players/${id}/ledger`, { after }),
  ledgerCsv: (id: string) => getFile(path`players/${id}/ledger.csv`),
  rewards: (id: string, after: After) => get<Wire.Rewards>(path`players/${id}/rewards`, { after }),
};

export const matches = {
  ended: (player: string | undefined, after: After) =>
    get<Wire.History>("matches", { player, after }),
  live: (after: After) => get<Wire.LiveMatches>("live", { after }),
  void: (id: string) => change("POST", path`matches/${id}/void`),
  suspicions: (after: After) => get<Wire.AntiCheatLog>("anti-cheat", { after }),
  mismatchRates: (hours: string) => get<Wire.MismatchRates>("anti-cheat/rates", { hours }),
};

export const game = {
  status: () => get<Wire.Status>("status"),
  modes: () => get<Wire.ManagedModes>("modes"),
  editMode: (mode: string, edit: Wire.ModeEdit) => change("PATCH", path`modes/${mode}`, edit),
  storeContent: (mode: string, upload: Wire.ContentUpload) =>
    change<Wire.StoredContent>("POST", path`modes/${mode}/contents`, upload),
  contentFile: (mode: string, hash: string) =>
    get<Wire.ContentFile>(path`modes/${mode}/contents/${hash}`).then(
      ({ toml }) => new Blob([toml]),
    ),
  announce: (bulletin: Wire.Bulletin) => change("POST", "notices", bulletin),
};

export const access = {
  audit: (query: { caller: string; points?: true; after: After }) =>
    get<Wire.AuditLog>("audit", query),
  auditCsv: (query: { caller: string; points?: true }) => getFile("audit.csv", query),
  keys: () => get<Wire.AdminKeys>("keys"),
  createKey: (caller: Wire.Caller) => change<Wire.NewKey>("POST", "keys", caller),
  revokeKey: (id: string) => change("DELETE", path`keys/${id}`),
  webhooks: () => get<Wire.Webhooks>("webhooks"),
  createWebhook: (webhook: Wire.WebhookRequest) =>
    change<Wire.NewWebhook>("POST", "webhooks", webhook),
  removeWebhook: (id: string) => change("DELETE", path`webhooks/${id}`),
};
