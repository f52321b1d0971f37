//! Keeping other sites' pages out. Any site may ask a browser to send a request to this machine,
//! or point its own name at 127.0.0.1.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page loads nothing from elsewhere, runs no inline script and sits in no frame.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Lets through programs on this machine, and the server's own page.
pub(super) async fn own_page_only(request: Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        return refusal();
    }
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// The port in `Host` may be any, as it is through a tunnel, but the page must come from it.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(HOST) else { return false };
    let is_same =
        |origin: &HeaderValue| origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes());
    host_name(host).is_some_and(|name| names_loopback(&name))
        && headers.get(ORIGIN).is_none_or(is_same)
}

pub(crate) fn refusal() -> Response {
    (StatusCode::FORBIDDEN, "This server is not for other sites.\n").into_response()
}

/// The name in a `Host` or `Origin` header, without its port.
pub(crate) fn host_name(header: &HeaderValue) -> Option<String> {
    Some(Uri::try_from(header.as_bytes()).ok()?.host()?.to_lowercase())
}

pub(crate) fn names_loopback(name: &str) -> bool {
    name == "localhost"
        || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
