use egoz_contracts::{EgoxApiResponse, Endpoint, from_json_bytes};
use serde::{Serialize, de::DeserializeOwned};

/// `base_url` ends in `/egoz`.
pub async fn send<E>(
    http: &reqwest::Client,
    base_url: &str,
    token: &str,
    endpoint: &E,
    body: &E::Request,
) -> Result<E::Response, Box<dyn std::error::Error + Send + Sync>>
where
    E: Endpoint<Request: Serialize, Response: DeserializeOwned>,
{
    let url = format!("{base_url}{}", endpoint.to_path_and_query()?);
    let mut request = http.request(E::METHOD.parse()?, url).bearer_auth(token);
    if E::HAS_BODY {
        request = request.json(body);
    }
    let bytes = request.send().await?.bytes().await?;
    Ok(from_json_bytes::<EgoxApiResponse<E::Response>>(&bytes)?.into_result()?)
}
