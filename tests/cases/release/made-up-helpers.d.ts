/** Types that the index does not export. */

export interface MadeUpLimit {
  used: number;
}

export type MadeUpUnused = 'a' | 'b';
