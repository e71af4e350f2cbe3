/* tslint:disable */
/* eslint-disable */
export const memory: WebAssembly.Memory;
export const __wbg_fight_free: (a: number, b: number) => void;
export const __wbg_rules_free: (a: number, b: number) => void;
export const fight_hint: (a: number) => [number, number, number, number];
export const fight_play: (a: number, b: number, c: number) => [number, number];
export const fight_progress: (a: number) => [number, number, number, number];
export const rules_fight: (a: number, b: number, c: number, d: number) => [number, number, number];
export const rules_fighter: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
export const rules_new: (a: number, b: number, c: number, d: number) => [number, number, number];
export const rules_playback: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number, number];
export const versions: () => [number, number];
export const __wbindgen_externrefs: WebAssembly.Table;
export const __externref_table_dealloc: (a: number) => void;
export const __wbindgen_free: (a: number, b: number, c: number) => void;
export const __wbindgen_malloc: (a: number, b: number) => number;
export const __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
export const __externref_drop_slice: (a: number, b: number) => void;
export const __wbindgen_start: () => void;
