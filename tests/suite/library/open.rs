//! Words that this crate does not know yet. `agreement.rs` checks which fields take them.

use egoz_contracts::*;
use serde_json::json;

use super::{intent_event, smallest};

#[test]
fn an_unknown_word_goes_back_as_it_came() {
    for word in ["made_up", "", "RAG", "a\n\"é"] {
        let open: Open<Intent> = from_json(&json!(word).to_string()).unwrap();
        assert_eq!((open.known(), open.as_str(), json!(open)), (None, word, json!(word)));
        assert_eq!((open.to_string(), word.parse()), (word.into(), Ok(open.clone())));
        assert_eq!(format!("{open:?}"), format!("Unknown({word:?})"));
        assert!(Intent::ALL.iter().all(|known| open != *known));
    }
}

#[test]
fn a_known_word_acts_as_its_enum() {
    let open: Open<Intent> = from_json(r#""r\u0061g""#).unwrap();
    assert_eq!(open, Intent::Rag);
    assert_eq!(Intent::Rag, open);
    assert_eq!("rag".parse(), Ok(open.clone()));
    assert_eq!(open, intent_event::<AskStreamIntentEvent>("rag").intent);
    assert_eq!((open.known(), json!(open)), (Some(Intent::Rag), json!("rag")));
    assert_eq!(format!("{open} {open:?}"), "rag Rag");
}

#[test]
fn only_a_string_is_a_word() {
    for text in ["null", "1", "true", r#"["rag"]"#, r#"{"rag":null}"#, r#"{"Known":"rag"}"#] {
        assert!(from_json::<Open<Intent>>(text).is_err(), "{text}");
    }
}

#[test]
fn an_unknown_word_grants_no_scope_and_resumes_no_draft() {
    let file = include_str!("../../../schemas/vectors/api-key.json");
    let key: ApiKeyWire = smallest(file, "ApiKeyWire", json!({"scopes": ["made_up", "ask"]}));
    let granted: Vec<_> = ApiKeyScope::ALL.iter().filter(|scope| key.has_scope(**scope)).collect();
    assert_eq!(granted, [&ApiKeyScope::Ask]);

    let file = include_str!("../../../schemas/vectors/draft-conv.json");
    let late = "9999-01-01T00:00:00Z";
    let fields = json!({"status": "made_up", "expiresAt": late, "contextExpiresAt": late});
    let draft: StartDraftResponseData = smallest(file, "StartDraftResponseData", fields);
    assert!(!draft.can_resume(Timestamp::now()) && !draft.is_ui_context_fresh(Timestamp::now()));
}
