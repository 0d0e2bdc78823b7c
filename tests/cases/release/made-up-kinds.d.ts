/**
 * A made-up module with every kind of declaration, for rehearsing `cargo adopt`.
 *
 * None of this may become a doctest, a link or HTML: [Missing], <b>, Vec<T>, https://example.com/a.
 *
 * ```
 * panic!("a fenced block");
 * ```
 *
 *     panic!("an indented block");
 *
 * > ~~~rust
 * > panic!("a quoted block");
 * > ~~~
 */

import type { Intent, TokenUsage } from './envelope';
import type { MadeUpLimit } from './made-up-helpers';

/** One page. A glob such as `a/**` and an escaped end *\/ stay in the comment. */
export interface MadeUpPage<T> {
  items: T[];
  cursor: string | null;
  window?: { first: T; size: number };
}

export type MadeUpListResponseData = MadeUpPage<MadeUpRowWire>;

/** @deprecated See [nothing] or {@link MadeUpRowWire}. */
export type MadeUpId = string;

export type MadeUpMaybe<T> = T | null;
export type MadeUpAnything = unknown;
export type MadeUpVersion = 1 | 2 | -0.5;
export type MadeUpSwitch = 'auto' | false | 0;
export type MadeUpStage = 'draft' | 'live' | null;
export type MadeUpTree = string | number | boolean | null | MadeUpTree[] | { [key: string]: MadeUpTree };

export type MadeUpWord =
  /** The first. */
  | 'a-b'
  /** @deprecated Use `a-b`. */
  | 'a_b'
  | '30d'
  | '*'
  | ''
  | 'self'
  | 'unknown';

export interface MadeUpRowWire extends TokenUsage {
  id: MadeUpId;
  type: 'row';
  baseURL: string;
  $schema?: string;
  'x-trace-id'?: string;
  self?: string;
  extra?: unknown;
  match: MadeUpWord;
  '2fa': boolean;
  fixed: true;
  payload: unknown;
  anything?: unknown[];
  seenAt?: string | null;
  /** ISO 8601, both ends. */
  range?: [string, string];
  pair?: [MadeUpWord, { n: number } | null];
  byIntent?: Partial<Record<Intent, number>>;
  everyStage?: Record<'draft' | 'live', number>;
  stage?: MadeUpStage;
  version?: MadeUpVersion;
  limit?: 'auto' | number;
  related?: MadeUpPage<{ id: string }>;
  parent: MadeUpRowWire | null;
  tree?: MadeUpTree;
  quota?: MadeUpLimit;
  notes?: MadeUpPage<string | null>;
  maybe: MadeUpMaybe<string>;
}

export interface MadeUpCreateBody extends Pick<MadeUpRowWire, 'baseURL' | 'match'> {
  tags?: string | string[];
  target?: string | { url: string; kind: 'http' | 'grpc' };
  switch?: MadeUpSwitch;
  signingSecret?: string;
  headers?: Record<string, string>;
  filter?: MadeUpFilter;
}

export type MadeUpUpdateBody = Partial<Omit<MadeUpCreateBody, 'filter'>>;

export type MadeUpFilter =
  | { op: 'equals'; value: string }
  | { op: 'not'; filter: MadeUpFilter }
  | { op: 'all'; filters: MadeUpFilter[] };

export type MadeUpTestResponseData = { ok: true; status_code: number } | { ok: false; error: string };

export interface MadeUpOpenedEvent {
  topic: 'opened';
}

export interface MadeUpClosedEvent {
  topic: 'closed';
  type: 'final';
}

export type MadeUpEvent = MadeUpOpenedEvent | MadeUpClosedEvent;

export interface MadeUpEmptyBody {}

export interface MadeUpSchemaWire {
  title: string;
  [key: string]: unknown;
}

export interface AskStreamMadeUpEvent {
  type: 'made.up.rehearsal';
  row?: MadeUpRowWire;
}
