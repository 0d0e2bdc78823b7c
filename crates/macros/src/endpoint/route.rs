//! The arguments of `#[endpoint]`: `POST "/tools/{toolId}?force", request = A, response = B`.

use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitStr, Result, Token, Type};

use crate::declaration::repeated;

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const ADVICE: &str = "write `request = Body` if there is one, then `response = Data` or \
                      `stream = Event`, then `api_key_header` if it applies";

pub struct Route {
    pub method: Ident,
    /// The path with the query keys, as it is written.
    pub template: LitStr,
    pub path: String,
    /// The placeholders of `path`, in order.
    pub path_keys: Vec<String>,
    pub query_keys: Vec<String>,
    pub request: Option<Type>,
    pub response: Response,
    /// Whether the route accepts the headers `X-API-Key` and `X-Tenant-Id`.
    pub accepts_api_key_header: bool,
}

pub enum Response {
    /// The type of the envelope's `data`.
    Data(Type),
    /// The type of each Server-Sent Event.
    Stream(Type),
}

impl Parse for Route {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let method: Ident = input.parse()?;
        if !METHODS.iter().any(|known| method == known) {
            return Err(Error::new_spanned(method, format!("write one of {}", METHODS.join(", "))));
        }
        let template: LitStr = input.parse()?;
        let text = template.value();
        let (path, query) = text.split_once('?').unwrap_or((&text, ""));
        let path_keys = parse_placeholders(path).ok_or_else(|| {
            let advice = "write a path such as \"/tools/{toolId}\", with no empty segment";
            Error::new_spanned(&template, advice)
        })?;
        let query_keys = Vec::from_iter(query.split_terminator('&').map(str::to_owned));
        if let Some(key) = repeated(&[&path_keys[..], &query_keys[..]].concat(), String::clone) {
            let advice = format!("the parameter `{key}` appears twice: rename one");
            return Err(Error::new_spanned(template, advice));
        }

        let (mut request, mut response, mut accepts_api_key_header) = (None, None, false);
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let option: Ident = input.parse()?;
            let parse_type = || input.parse::<Token![=]>().and_then(|_| input.parse::<Type>());
            match option.to_string().as_str() {
                "request" if request.is_none() => request = Some(parse_type()?),
                "response" if response.is_none() => response = Some(Response::Data(parse_type()?)),
                "stream" if response.is_none() => response = Some(Response::Stream(parse_type()?)),
                "api_key_header" => accepts_api_key_header = true,
                _ => return Err(Error::new_spanned(option, ADVICE)),
            }
        }
        Ok(Self {
            response: response.ok_or_else(|| Error::new_spanned(&template, ADVICE))?,
            method,
            template,
            path: path.to_owned(),
            path_keys,
            query_keys,
            request,
            accepts_api_key_header,
        })
    }
}

/// The name in each `{name}` segment. Returns `None` unless `path` is a valid template.
fn parse_placeholders(path: &str) -> Option<Vec<String>> {
    let mut keys = Vec::new();
    for segment in path.strip_prefix('/')?.split('/') {
        let key = segment.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let name = key.unwrap_or(segment);
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return None;
        }
        keys.extend(key.map(str::to_owned));
    }
    Some(keys)
}
