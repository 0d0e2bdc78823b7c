//! Formats that write no field names. They must fail, and never give a wrong value.

use bincode::config::standard;
use bincode::serde::{decode_from_slice, encode_to_vec};
use egoz_contracts::AskRequestBody;

#[test]
fn bincode_and_postcard_can_neither_write_nor_read_an_object() {
    let body = AskRequestBody { no_store: Some(true), ..AskRequestBody::new("Hello") };
    assert!(encode_to_vec(&body, standard()).is_err() && postcard::to_vec(&body).is_err());
    let fields = ("Hello", Some(true));
    let bytes = encode_to_vec(fields, standard()).unwrap();
    assert!(decode_from_slice::<AskRequestBody, _>(&bytes, standard()).is_err());
    let bytes = postcard::to_vec(&fields).unwrap();
    assert!(postcard::from_bytes::<AskRequestBody>(&bytes).is_err());
}
