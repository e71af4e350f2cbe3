/** What wasm-bindgen makes of a game's engine crate. Every string but a version is JSON. */
export interface Bindings {
  default(options: { module_or_path: BufferSource }): Promise<unknown>;
  versions(): string[];
  Rules: new (version: string, content: string) => BoundRules;
}

export interface BoundRules {
  fighter(loadout: string, belongings: string): string;
  fight(seed: number, fighters: string): BoundFight;
  playback(seed: string, fighters: string, inputs: string, seat: number): string;
  free(): void;
}

export interface BoundFight {
  play(move: string): void;
  progress(): string;
  hint(): string;
  free(): void;
}
