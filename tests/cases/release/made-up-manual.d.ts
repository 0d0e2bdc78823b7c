/** Types that `cargo adopt` cannot declare. `made-up-manual.rs` has their manual declarations. */

export interface MadeUpBoundedPage<T extends object> {
  items: T[];
}

export type MadeUpRecipient = { email: string } | { phone: string };

export interface MadeUpNoticeBody {
  to: MadeUpRecipient;
  text: string;
}

export declare const MADE_UP_LIMIT: 10;
