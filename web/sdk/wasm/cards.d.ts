/* tslint:disable */
/* eslint-disable */

/**
 * An arena fight, from the player's seat.
 */
export class Fight {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What the AI would do in the player's seat, or `null` once the fight is over.
     */
    hint(): string;
    /**
     * Makes a move, and the AI's answers. An illegal one throws its reason, and changes nothing.
     */
    play(chosen: string): void;
    /**
     * `{steps, view, legal, hash, won}`, where `steps` are the inputs since the last call.
     */
    progress(): string;
}

/**
 * One rule version with one set of content. Every string but `version` is JSON.
 */
export class Rules {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Starts an arena fight.
     */
    fight(seed: number, fighters: string): Fight;
    /**
     * The fighter that the server would build. Throws the reason if it would refuse.
     */
    fighter(loadout: string, belongings: string): string;
    constructor(version: string, content: string);
    /**
     * A recorded match as `seat` saw it: `{first, steps}`.
     */
    playback(seed: string, fighters: string, inputs: string, seat: number): string;
}

/**
 * The rule versions that this engine can play, oldest first.
 */
export function versions(): string[];

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_fight_free: (a: number, b: number) => void;
    readonly __wbg_rules_free: (a: number, b: number) => void;
    readonly fight_hint: (a: number) => [number, number, number, number];
    readonly fight_play: (a: number, b: number, c: number) => [number, number];
    readonly fight_progress: (a: number) => [number, number, number, number];
    readonly rules_fight: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rules_fighter: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly rules_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rules_playback: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number, number];
    readonly versions: () => [number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
