//! The peak heap memory of decoding a large payload as a `Lossless`, over that of its plain type.
//! It is a program of its own, since counting allocations would distort the timings.

#[allow(dead_code, reason = "the streams are for the other benchmark")]
#[path = "wire/payloads.rs"]
mod payloads;

use egoz_contracts::{Lossless, UnknownKeys, from_json};
use payloads::Payloads;
use peak_alloc::PeakAlloc;
use serde::{Serialize, de::DeserializeOwned};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn peak<T: DeserializeOwned>(text: &str) -> f64 {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    std::hint::black_box(from_json::<T>(text).unwrap());
    (HEAP.peak_usage() - before) as f64
}

fn row<T: Serialize + UnknownKeys>(payloads: &mut Payloads, name: &str) {
    let ratio = |text: &str| peak::<Lossless<T>>(text) / peak::<T>(text);
    let known = payloads.of(name, 2000).to_string();
    let newer = payloads.newer::<T>(name, 2000);
    println!(
        "| `{name}` | {} kB | {:.2} | {:.2} |",
        newer.len() / 1000,
        ratio(&known),
        ratio(&newer)
    );
}

fn main() {
    println!("| Type | Size | No unknown key | One in each row |\n|{}", " --- |".repeat(4));
    let payloads = &mut Payloads::new();
    macro_rules! rows {
        ($($name:ident)*) => {$(row::<egoz_contracts::$name>(payloads, stringify!($name));)*};
    }
    rows! {
        AskRequestBody StartDraftRequestBody ThreadGetResponseData ToolListResponseData
        TenantSearchResponseData AskStreamRagRetrievedEvent
    }
}
