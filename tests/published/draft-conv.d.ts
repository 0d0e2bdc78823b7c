import type { ThreadStatus } from './thread';
export type InitContextTheme = "light" | "dark";
export type InitContextViewport = "mobile" | "desktop";
export interface InitContextOpenWindow {
  openedAt?: number;
  title?: string;
  isFocused?: boolean;
}
export interface InitContextVisitedTab {
  visitedAt?: number;
  isCurrent?: boolean;
}
export interface InitContextUi {
  currentRouteId?: string | null;
  focusedWindowId?: string | null;
  openWindows?: Record<string, InitContextOpenWindow>;
  visitedTabs?: Record<string, InitContextVisitedTab>;
  theme?: InitContextTheme | null;
  viewport?: InitContextViewport | null;
}
export interface InitContextUser {
  name?: string | null;
  roles?: Array<string>;
}
export interface InitContextLocale {
  selected?: string | null;
  supported?: Array<string>;
}
export interface InitContextTenant {
  name?: string | null;
  description?: string | null;
  category?: string | null;
  features?: Record<string, boolean>;
}
export interface InitContext {
  user?: InitContextUser;
  locale?: InitContextLocale;
  ui?: InitContextUi;
  tenant?: InitContextTenant;
  notes?: string | null;
  capturedAt?: number;
}
export interface StartDraftRequestBody {
  draftKey?: string;
  externalThreadId?: string;
  externalUserId?: string;
  initContext?: InitContext;
}
export type SuggestedPromptSource = "template" | "llm";
export interface SuggestedPromptWire {
  id: string;
  text: string;
  source: SuggestedPromptSource;
}
export interface StartDraftResponseData {
  conversationId: string;
  status: ThreadStatus;
  expiresAt: string;
  contextExpiresAt: string;
  suggestedPrompts: Array<SuggestedPromptWire>;
  locale: string;
}
