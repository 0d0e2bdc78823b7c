//! Error codes, and errors as envelopes.

use egoz_contracts::*;
use serde_json::json;

#[test]
fn a_code_matches_either_spelling_and_is_written_in_upper_case() {
    for (code, upper_case, pascal_case, status) in [
        (ErrorCode::InvalidInput, "INVALID_INPUT", "InvalidInput", Some(400)),
        (ErrorCode::NotFound, "NOT_FOUND", "NotFound", Some(404)),
        (ErrorCode::DraftExpired, "DRAFT_EXPIRED", "DraftExpired", Some(410)),
        (ErrorCode::InternalServerError, "INTERNAL_SERVER_ERROR", "InternalServerError", None),
        (
            ErrorCode::McpManualOverrideRequired,
            "MCP_MANUAL_OVERRIDE_REQUIRED",
            "McpManualOverrideRequired",
            None,
        ),
    ] {
        assert_eq!((code.to_string().as_str(), code.http_status()), (upper_case, status));
        for spelling in [upper_case, pascal_case] {
            let error = ApiError::new(spelling, "");
            let matches = ErrorCode::ALL.iter().filter(|other| error.has_code(**other));
            assert_eq!(Vec::from_iter(matches), [&code]);
        }
    }
    assert_eq!(ErrorCode::find("MADE_UP"), None);
    assert!(!ApiError::from(StreamError::Incomplete).has_code(ErrorCode::NotFound));
}

#[test]
fn every_error_converts_to_a_failed_envelope() {
    let encode = |error: ApiError| json!(EgoxApiResponse::<Count>::from(error));
    assert_eq!(
        encode(ApiError::new(ErrorCode::NotFound, "No such key")),
        json!({"status": "KO", "code": "NOT_FOUND", "message": "No such key"})
    );
    let empty_success = EgoxApiResponse::<Count>::new(ResponseStatus::Ok);
    assert_eq!(encode(empty_success.into_result().unwrap_err()), json!({"status": "KO"}));
}

#[test]
fn a_truncated_or_malformed_stream_has_the_status_ko() {
    let malformed = StreamError::Malformed(StreamFrame::parse("{").unwrap_err());
    for error in [StreamError::Incomplete, malformed] {
        assert_eq!(ApiError::from(error).status, ResponseStatus::Ko);
    }
}
