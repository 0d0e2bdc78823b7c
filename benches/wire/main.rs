//! Times this crate beside a plain-derive twin, and prints the tables of `docs/performance.md`.
//! Each figure is the yardstick's time over ours.

mod payloads;
mod twin;

use std::hint::black_box;
use std::time::{Duration, Instant};

use egoz_contracts::{
    AskStreamEvent, EventTag, Lossless, StreamCollector, StreamFrame, UnknownKeys, from_json,
};
use payloads::{Answer, Payloads};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// The median ratio over many short turns, taken in alternation so that noise hits both alike.
fn ratio(mut twin: impl FnMut(), mut ours: impl FnMut()) -> f64 {
    let time = |job: &mut dyn FnMut(), repeats: u128| {
        let start = Instant::now();
        (0..repeats).for_each(|_| job());
        start.elapsed()
    };
    let repeats =
        (Duration::from_millis(1).as_nanos() * 3 / time(&mut twin, 3).as_nanos().max(1)).max(1);
    let mut ratios: Vec<_> = (0..101)
        .map(|_| time(&mut twin, repeats).div_duration_f64(time(&mut ours, repeats)))
        .collect();
    ratios.sort_by(f64::total_cmp);
    ratios[50]
}

fn decode<T: DeserializeOwned>(text: &str) {
    black_box(serde_json::from_str::<T>(black_box(text)).unwrap());
}

fn encode(value: &impl Serialize) {
    black_box(serde_json::to_string(black_box(value)).unwrap());
}

fn compact(event: &AskStreamEvent) -> String {
    serde_json::to_string(event).unwrap()
}

fn sorted(event: &AskStreamEvent) -> String {
    let mut value = json!(event);
    value.sort_all_objects();
    value.to_string()
}

/// With a space after each `:` and `,`, as Python writes JSON.
fn spaced(event: &AskStreamEvent) -> String {
    let pretty = serde_json::to_string_pretty(event).unwrap();
    pretty
        .lines()
        .map(str::trim_start)
        .collect::<Vec<_>>()
        .join("\n")
        .replace(",\n", ", ")
        .replace('\n', "")
}

/// With a `type` that this crate does not know.
fn renamed(event: &AskStreamEvent) -> String {
    compact(event).replacen(event.tag(), &format!("newer.{}", event.tag()), 1)
}

/// `StreamFrame::parse` on the events as `write` writes them, against decoding a `Yardstick`.
fn parsing<Yardstick: DeserializeOwned>(
    events: &[AskStreamEvent],
    write: fn(&AskStreamEvent) -> String,
) -> f64 {
    let frames: Vec<_> = events.iter().map(write).collect();
    let parse = |frame: &str| drop(black_box(StreamFrame::parse(black_box(frame)).unwrap()));
    ratio(
        || frames.iter().for_each(|frame| decode::<Yardstick>(frame)),
        || frames.iter().for_each(|frame| parse(frame)),
    )
}

/// `EventTag::parse`, against a derive that borrows only the `type`.
fn compare_tag_parsing(events: &[AskStreamEvent], write: fn(&AskStreamEvent) -> String) -> f64 {
    #[derive(serde::Deserialize)]
    struct TagOnly<'a> {
        r#type: &'a str,
    }
    let frames: Vec<_> = events.iter().map(write).collect();
    let derive =
        |frame: &str| _ = black_box(serde_json::from_str::<TagOnly>(frame).unwrap().r#type);
    let parse = |frame: &str| drop(black_box(EventTag::parse(frame).unwrap()));
    ratio(
        || frames.iter().for_each(|frame| derive(black_box(frame))),
        || frames.iter().for_each(|frame| parse(black_box(frame))),
    )
}

/// `StreamFrame::write_json`, against `write` on the twins. Each side has a buffer to use again.
fn writing(events: &[AskStreamEvent], write: impl Fn(&twin::AskStreamEvent, &mut Vec<u8>)) -> f64 {
    fn write_each<T>(items: &[T], out: &mut Vec<u8>, write: impl Fn(&T, &mut Vec<u8>)) {
        for item in items {
            out.clear();
            write(black_box(item), out);
            black_box(&*out);
        }
    }
    let twins: Vec<_> = events.iter().map(|event| from_json(&compact(event)).unwrap()).collect();
    let frames: Vec<_> = events.iter().cloned().map(StreamFrame::Event).collect();
    let mut twin_buffer = Vec::new();
    let mut our_buffer = Vec::new();
    ratio(
        || write_each(&twins, &mut twin_buffer, &write),
        || write_each(&frames, &mut our_buffer, StreamFrame::write_json),
    )
}

fn frames(payloads: &mut Payloads) {
    let answers = Answer::ALL;
    let streams = answers.map(|answer| payloads.stream(answer));
    let row = |path: &str, against: &str, measure: fn(&[AskStreamEvent]) -> f64| {
        let ratios = streams.each_ref().map(|events| format!("{:.2}", measure(events)));
        println!("| {path} | {against} | {} |", ratios.join(" | "));
    };
    let headings = answers.map(|answer| format!("{answer:?}")).join(" | ");
    println!("| Path | Against | {headings} |\n|{}", " --- |".repeat(6));
    type Twin = twin::AskStreamEvent;
    row("`parse`, compact", "plain derives", |events| parsing::<Twin>(events, compact));
    row("`parse`, keys sorted", "plain derives", |events| parsing::<Twin>(events, sorted));
    row("`parse`, with spaces", "plain derives", |events| parsing::<Twin>(events, spaced));
    row("`parse`, unknown events", "`Value`", |events| parsing::<Value>(events, renamed));
    let tag_only = "a derive of `type` alone";
    row("`EventTag::parse`, compact", tag_only, |events| compare_tag_parsing(events, compact));
    row("`EventTag::parse`, with spaces", tag_only, |events| compare_tag_parsing(events, spaced));
    row("`write_json`", "plain derives, `to_string`", |events| writing(events, |it, _| encode(it)));
    row("`write_json`", "plain derives, `to_writer`", |events| {
        writing(events, |event, out| serde_json::to_writer(out, event).unwrap())
    });
}

/// `StreamCollector`, against plain derives that add each delta to a string.
fn collecting(events: &[AskStreamEvent]) -> f64 {
    let frames: Vec<_> = events.iter().map(compact).collect();
    let plain = || {
        let (mut answer, mut done) = (String::new(), None);
        for frame in &frames {
            match serde_json::from_str(black_box(frame)).unwrap() {
                twin::AskStreamEvent::Delta(delta) => answer.push_str(&delta.content),
                twin::AskStreamEvent::Done(event) => done = Some(event),
                _ => {}
            }
        }
        black_box((answer, done.unwrap()));
    };
    let ours = || {
        let mut collector = StreamCollector::default();
        for frame in &frames {
            black_box(collector.push(black_box(frame)));
        }
        black_box(collector.finish().unwrap());
    };
    ratio(plain, ours)
}

fn answers(payloads: &mut Payloads) {
    let headings = Answer::ALL.map(|answer| format!("{answer:?}")).join(" | ");
    println!("| Deltas | {headings} |\n|{}", " --- |".repeat(5));
    for deltas in [10, 50, 500, 5000] {
        let ratios = Answer::ALL.map(|it| format!("{:.2}", collecting(&payloads.turn(it, deltas))));
        println!("| {deltas} | {} |", ratios.join(" | "));
    }
}

/// Decoding, an edit and encoding: through `Lossless`, and through a `Value` that the twin checks.
fn lossless_row<Ours, Twin>(payloads: &mut Payloads, name: &str, edit: fn(&mut Ours))
where
    Ours: Serialize + UnknownKeys,
    Twin: DeserializeOwned,
{
    let mut measure = |scale| {
        let text = payloads.newer::<Ours>(name, scale);
        let through_value = || {
            let mut value: Value = serde_json::from_str(black_box(&text)).unwrap();
            black_box(Twin::deserialize(&value).unwrap());
            value["edited"] = true.into();
            encode(&value);
        };
        let through_lossless = || {
            let mut value: Lossless<Ours> = from_json(black_box(&text)).unwrap();
            edit(&mut value);
            encode(&value);
        };
        format!("{} B | {:.2}", text.len(), ratio(through_value, through_lossless))
    };
    println!("| `{name}` | {} | {} |", measure(1), measure(200));
}

fn lossless(payloads: &mut Payloads) {
    println!("| Type | Small | Ratio | Large | Ratio |\n|{}", " --- |".repeat(5));
    macro_rules! rows {
        ($($name:ident: $edit:expr;)*) => {$(
            lossless_row::<egoz_contracts::$name, twin::$name>(payloads, stringify!($name), $edit);
        )*};
    }
    rows! {
        AskRequestBody: |body| body.no_store = Some(true);
        StartDraftRequestBody: |body| body.external_user_id = Some("user".into());
        ThreadGetResponseData: |data| data.thread.is_active = false;
        ToolListResponseData: |data| data.tools[0].enabled = false;
        TenantSearchResponseData: |data| data.results[0].title = "edited".into();
    }
}

fn type_row<Ours, Twin>(payloads: &mut Payloads, name: &str)
where
    Ours: Serialize + DeserializeOwned,
    Twin: Serialize + DeserializeOwned,
{
    let mut measure = |scale| {
        let ours: Ours = serde_json::from_value(payloads.of(name, scale)).unwrap();
        let text = serde_json::to_string(&ours).unwrap();
        let twin: Twin = serde_json::from_str(&text).unwrap();
        let decode_ours = || drop(black_box(from_json::<Ours>(black_box(&text)).unwrap()));
        let decoding = ratio(|| decode::<Twin>(&text), decode_ours);
        let encoding = ratio(|| encode(&twin), || encode(&ours));
        format!("{} B | {decoding:.2} | {encoding:.2}", text.len())
    };
    println!("| `{name}` | {} | {} |", measure(1), measure(200));
}

fn types(payloads: &mut Payloads) {
    println!(
        "| Type | Small | Decode | Encode | Large | Decode | Encode |\n|{}",
        " --- |".repeat(7)
    );
    type_row::<egoz_contracts::EgoxApiResponse<Value>, twin::EgoxApiResponse<Value>>(
        payloads,
        "EgoxApiResponse",
    );
    for event in ["AskStreamDoneEvent", "AskStreamLLMDebugEvent", "AskStreamToolDebugEvent"] {
        type_row::<AskStreamEvent, twin::AskStreamEvent>(payloads, event);
    }
    macro_rules! rows {
        ($($name:ident)*) => {$(type_row::<egoz_contracts::$name, twin::$name>(payloads, stringify!($name));)*};
    }
    rows! {
        AskRequestBody AskResponseData ToolUpdateBody TenantSearchResponseData StartDraftRequestBody
        PersonalityProfileUpdateBody
    }
    println!("| With timestamps: | | | | | | |");
    rows! {
        ToolListResponseData ApiKeyListResponseData McpTokenListResponseData McpConnectionListResponseData
        TenantListResponseData ThreadGetResponseData LearningUserFactsResponseData PersonalityProfileWire
        RagDocumentListResponseData StartDraftResponseData
    }
}

/// The same large payload of ours through serde_json, the yardstick here, and through sonic-rs.
fn sonic_row<T: Serialize + DeserializeOwned>(payloads: &mut Payloads, name: &str) {
    let text = payloads.of(name, 200).to_string();
    let value: T = from_json(&text).unwrap();
    let sonic_decode = || drop(black_box(sonic_rs::from_str::<T>(black_box(&text)).unwrap()));
    let sonic_encode = || drop(black_box(sonic_rs::to_string(black_box(&value)).unwrap()));
    let decoding = ratio(|| decode::<T>(&text), sonic_decode);
    let encoding = ratio(|| encode(&value), sonic_encode);
    println!("| `{name}` | {} B | {decoding:.2} | {encoding:.2} |", text.len());
}

fn sonic(payloads: &mut Payloads) {
    use egoz_contracts::{AskResponseData, RagDocumentWire, ThreadGetResponseData};

    println!("| Through sonic-rs | Size | Decode | Encode |\n|{}", " --- |".repeat(4));
    sonic_row::<AskResponseData>(payloads, "AskResponseData");
    sonic_row::<RagDocumentWire>(payloads, "RagDocumentWire");
    sonic_row::<ThreadGetResponseData>(payloads, "ThreadGetResponseData");
}

fn main() {
    for table in [frames, answers, types, lossless, sonic] {
        table(&mut Payloads::new());
        println!();
    }
}
