//! The Connect Four course's server: one port for both the WebSocket and the viewer's page,
//! closed to other sites' pages.

mod clients;
mod room;

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};
use axum::response::IntoResponse;
use axum::routing::get;

pub(crate) use self::room::{News, Room};
use super::assets;
use crate::games::connect4::wire::FRAME_BYTES;
use crate::web::guard::{host_name, names_loopback, refusal};

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub(crate) fn routes(room: Arc<Room>, is_loopback: bool) -> Router {
    let respond = move |uri: Uri, headers: HeaderMap, upgrade: Upgrade| async move {
        match upgrade {
            _ if !is_welcome(&headers, is_loopback) => refusal(),
            Ok(upgrade) => upgrade
                .max_message_size(FRAME_BYTES)
                .max_frame_size(FRAME_BYTES)
                .on_upgrade(|socket| clients::greet(socket, room)),
            Err(_) => {
                let policy = [(CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:")];
                (policy, assets::in_folder("viewer/", &uri)).into_response()
            }
        }
    };
    Router::new().fallback(get(respond))
}

/// Whether a request comes from a program, or from a page on the server's own machine.
///
/// Any site may ask a browser to open a WebSocket, or point its own name at 127.0.0.1. Ports are
/// not compared, because the course's viewer is served from another.
fn is_welcome(headers: &HeaderMap, is_loopback: bool) -> bool {
    let Some(host) = headers.get(HOST).and_then(host_name) else { return false };
    let is_own = |name: String| name == host || (is_loopback && names_loopback(&name));
    (!is_loopback || names_loopback(&host))
        && headers.get(ORIGIN).is_none_or(|origin| host_name(origin).is_some_and(is_own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_and_local_pages_are_welcome_and_other_sites_are_not() {
        for (host, origin, is_loopback, expected) in [
            ("localhost:8765", None, true, true),
            ("[::1]:8765", Some("http://LOCALHOST:8080"), true, true),
            ("127.0.0.1:8765", Some("https://site.example"), true, false),
            ("127.0.0.1:8765", Some("null"), true, false),
            ("site.example:8765", Some("http://site.example:8765"), true, false),
            ("backend:8765", None, false, true),
            ("lab.example:8765", Some("http://lab.example:8080"), false, true),
            ("lab.example:8765", Some("http://site.example"), false, false),
        ] {
            let given = [(HOST, Some(host)), (ORIGIN, origin)].into_iter();
            let headers = given.filter_map(|(name, text)| Some((name, text?.parse().ok()?)));
            assert_eq!(is_welcome(&headers.collect(), is_loopback), expected, "{host} {origin:?}");
        }
    }
}
