//! Draft conversations, which give a chat panel a conversation ID and suggested prompts before the
//! first message.
//!
//! Known as of `@ego-z/contracts` 0.15.0.

use super::*;

/// Color scheme in effect in the caller's UI, as opposed to the user's preference.
#[vocabulary]
pub enum InitContextTheme {
    /// The UI is rendered in a light color scheme.
    Light = "light",
    /// The UI is rendered in a dark color scheme.
    Dark = "dark",
}

/// Width class of the viewport. It does not identify the device.
#[vocabulary]
pub enum InitContextViewport {
    /// The viewport is narrower than the caller's breakpoint, possibly in a desktop browser.
    Mobile = "mobile",
    /// The viewport is wider than the caller's breakpoint.
    Desktop = "desktop",
}

/// A window that is open in the caller's UI.
#[wire]
pub struct InitContextOpenWindow {
    /// Time at which the window was opened.
    pub opened_at: Option<Millis>,
    /// Human-readable label of the window, which is safe to render unchanged. The window's key, in
    /// contrast, contains entity IDs and is rendered only while the window has focus.
    pub title: Option<String>,
    /// Whether the window has focus.
    pub is_focused: Option<bool>,
}

/// A tab that the user has visited in the caller's UI.
#[wire]
pub struct InitContextVisitedTab {
    /// Time of the most recent visit to the tab. It breaks ties in the ranking of suggested
    /// prompts.
    pub visited_at: Option<Millis>,
    /// Whether this is the user's current tab.
    pub is_current: Option<bool>,
}

/// State of the user's screen. Suggested prompts are ranked primarily by what has focus, then by
/// the open windows, and ties are broken by the time of a tab's last visit. The server omits this
/// state from the prompt after `contextExpiresAt`.
#[wire]
pub struct InitContextUi {
    /// Coarse identifier of the current screen, such as `orders`.
    pub current_route_id: Patch<String>,
    /// Key of the window that has focus, such as `ecommerce:productDetail:abc`.
    pub focused_window_id: Patch<String>,
    /// The open windows, by window key. They are a weaker ranking signal than the focus.
    pub open_windows: Option<IndexMap<String, InitContextOpenWindow>>,
    /// The tabs that the user has visited, by key.
    pub visited_tabs: Option<IndexMap<String, InitContextVisitedTab>>,
    /// Color scheme in effect. If the user's setting is "system", the caller must resolve it with
    /// `prefers-color-scheme`, because the server cannot.
    pub theme: Patch<InitContextTheme>,
    /// Width class of the viewport, which the caller derives from a breakpoint. A narrow desktop
    /// window is `mobile`.
    pub viewport: Patch<InitContextViewport>,
}

/// The end user of the conversation. The user's ID is the request's `externalUserId`.
#[wire]
pub struct InitContextUser {
    /// Name of the user; null if they have none, as after a signup by phone number. The greeting
    /// then omits the name.
    pub name: Patch<String>,
    /// Set of the user's roles, as free-form strings that the caller's product defines. Roles
    /// determine which actions the agent offers, so a gateway must take them from the verified
    /// session and discard any that the browser sent.
    ///
    /// A role can only add offered actions or raise their rank. A role that is not listed is
    /// unknown, not denied, and hides nothing. To exclude an action, use `tenant.features`.
    pub roles: Option<Vec<String>>,
}

/// The user's language and the languages of the tenant's content, which are independent.
#[wire]
pub struct InitContextLocale {
    /// Language that the user reads, such as `ar`. No other field affects the language of replies.
    /// The response's `locale` is the value that the server resolved from it.
    pub selected: Patch<String>,
    /// Languages in which the tenant's content is available, such as `["en", "ar", "he"]`. The
    /// prompt includes them so that the agent can suggest applicable translations. They never
    /// affect the language of replies.
    pub supported: Option<Vec<String>>,
}

/// The end tenant to which the conversation belongs. It can differ from the EgoZ tenant, because
/// behind a gateway one EgoZ tenant serves many end tenants. The EgoZ tenant's `tenantScope`
/// setting, not the request, determines which of the two is authoritative.
#[wire]
pub struct InitContextTenant {
    /// Name of the end tenant.
    pub name: Patch<String>,
    /// Description of the end tenant.
    pub description: Patch<String>,
    /// Category of the end tenant.
    pub category: Patch<String>,
    /// Whether each feature of the end tenant is enabled, such as
    /// `{"products": true, "booking": false}`. Unlike roles, these flags can exclude a suggested
    /// prompt. The server has no other source for them: if they are absent, suggestions are generic
    /// or may offer a disabled feature.
    pub features: Option<IndexMap<String, bool>>,
}

/// Snapshot of what the caller knows when a chat panel opens. The server includes it in the system
/// prompt, so the model does not respond to it. Every field is optional, and omitting one only
/// degrades the feature that uses it. To prevent prompt injection, the server accepts unknown keys
/// but discards them; send other information in `notes`.
#[wire]
pub struct InitContext {
    /// Name and roles of the end user.
    pub user: Option<InitContextUser>,
    /// The user's language and the languages of the tenant's content.
    pub locale: Option<InitContextLocale>,
    /// State of the user's screen. It is the only part of the context that expires, at
    /// `contextExpiresAt`.
    pub ui: Option<InitContextUi>,
    /// The end tenant to which the conversation belongs.
    pub tenant: Option<InitContextTenant>,
    /// Information for which the context has no field. The prompt presents it as untrusted data.
    pub notes: Patch<String>,
    /// Time at which the caller took the snapshot. Defaults to the time at which the server
    /// receives it. It determines how long `ui` stays in the prompt, which is shorter than the
    /// lifetime of the draft.
    pub captured_at: Option<Millis>,
}

/// Request body of `POST /conversations/draft`, sent when a chat panel opens and before the user
/// types. The server stores the context in a draft, and returns a conversation ID and suggested
/// prompts. It bills no model turn and stores no user message.
#[wire]
pub struct StartDraftRequestBody {
    /// Opaque idempotency key that the caller generates for one chat panel, for example from the
    /// panel's window key and a nonce. Keep it when the panel remounts, and change it for a new
    /// panel. A request with the same key updates the draft's context and returns the same
    /// `conversationId`. It is recommended, because without it every request creates another draft.
    ///
    /// The key is never valid as a thread ID. It is unique only among drafts, and is discarded when
    /// the draft becomes active.
    pub draft_key: Option<String>,
    /// The caller's own ID for the conversation, if it has one. Unlike `draftKey`, it does not make
    /// the request idempotent.
    pub external_thread_id: Option<String>,
    /// The caller's own ID for the end user.
    pub external_user_id: Option<String>,
    /// Snapshot of the user, locale, UI and tenant, to store with the draft.
    pub init_context: Option<InitContext>,
}

/// Origin of a suggested prompt. The origins differ in quality and latency, so measure them
/// separately.
#[vocabulary]
pub enum SuggestedPromptSource {
    /// The prompt was taken from the catalog, without delay.
    Template = "template",
    /// The model generated the prompt as a fallback.
    Llm = "llm",
}

/// A suggested prompt that is ready to display.
#[wire]
pub struct SuggestedPromptWire {
    /// Stable catalog ID of the prompt. Use it for analytics, and do not display it.
    pub id: String,
    /// Text of the prompt, in the language of the response's `locale`.
    pub text: String,
    /// Whether the prompt came from the catalog or from the model.
    pub source: Open<SuggestedPromptSource>,
}

/// Response data of `POST /conversations/draft`. The draft expires at `expiresAt`, and its UI
/// context much earlier, at `contextExpiresAt`.
#[wire]
pub struct StartDraftResponseData {
    /// Canonical ID of the conversation, to send to `/ask` as `threadId`. The response to that turn
    /// has the same ID. If the draft has expired, `/ask` does not start a new conversation, but
    /// fails with HTTP 410: the `DraftExpired` error, whose `code` is presumably spelled
    /// `DRAFT_EXPIRED`.
    pub conversation_id: String,
    /// Status of the conversation, which is always `draft` in a successful response.
    pub status: Open<ThreadStatus>,
    /// Time at which the draft expires. After it, `conversationId` can no longer resume the draft.
    pub expires_at: Timestamp,
    /// Time after which the context's `ui` is omitted from the prompt, much earlier than
    /// `expiresAt`. The context's `user`, `locale` and `tenant` remain.
    pub context_expires_at: Timestamp,
    /// Prompts to offer in the panel, in the language of `locale`. The list is empty if neither the
    /// catalog nor the fallback produced one, which is not an error.
    pub suggested_prompts: Vec<SuggestedPromptWire>,
    /// Language that the server resolved and used, which can differ from the requested one. Display
    /// the suggested prompts in this language.
    pub locale: String,
}

impl StartDraftResponseData {
    /// Whether the conversation id still works at `now`. An active conversation never lapses, and
    /// one of an unknown status does not resume.
    pub fn can_resume(&self, now: Timestamp) -> bool {
        match self.status.known() {
            Some(ThreadStatus::Draft) => now < self.expires_at,
            Some(ThreadStatus::Active) => true,
            _ => false,
        }
    }

    /// Whether the context's `ui` still reaches the prompt at `now`.
    pub fn is_ui_context_fresh(&self, now: Timestamp) -> bool {
        self.can_resume(now) && now < self.context_expires_at
    }
}
