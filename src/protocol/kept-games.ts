export interface KeptGame {
  /** Of its file. */
  readonly name: string;
  /** When it was kept, in milliseconds since 1970. */
  readonly at: number;
  readonly summary?: {
    readonly ruleset: string;
    readonly turn: number;
    readonly sides: readonly { readonly name: string; readonly models: number; readonly losses: number }[];
  };
}

export interface KeptList {
  readonly games: readonly KeptGame[];
  readonly total: number;
}
