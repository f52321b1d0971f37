//! Every server, request handler and page: the workbench, and the Connect Four course's server.

mod api;
mod assets;
pub(crate) mod course;
mod guard;
mod listener;
pub(crate) mod workbench;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};

use self::listener::BoundedListener;
use self::workbench::Workbench;
use crate::cancel::Cancel;
use crate::error::{Error, Result};

/// The workbench's whole site, closed to every other.
pub(crate) fn site(bench: Arc<Workbench>) -> Router {
    let routes = Router::new().nest("/api", api::routes(bench));
    routes
        .fallback_service(axum::routing::get(assets::file))
        .layer(middleware::from_fn(guard::own_page_only))
}

/// Serves the routes that `open` gives for the address bound, until it `is_done` or cancelled.
/// Port 0 is any free one.
pub(crate) fn serve(
    (host, port): (&str, u16),
    open: impl FnOnce(SocketAddr) -> Result<Router>,
    is_done: impl Fn() -> bool,
    cancel: &Cancel,
) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(Error::failure)?.block_on(async {
        let (listener, address) = BoundedListener::open(host, port).await?;
        tokio::spawn(axum::serve(listener, open(address)?).into_future());
        loop {
            // The wait after the end lets the last news reach the clients.
            let was_done = is_done();
            tokio::time::sleep(Duration::from_millis(100)).await;
            cancel.check()?;
            if was_done {
                return Ok(());
            }
        }
    })
}
