//! The workbench's server: an embedded page, and the routes that it calls.

mod api;
mod assets;
pub(crate) mod door;
pub(crate) mod guard;

use std::sync::Arc;

use axum::{Router, middleware};

use crate::app::workbench::Workbench;

/// The whole site, closed to every other.
pub(crate) fn site(bench: Arc<Workbench>) -> Router {
    let routes = Router::new().nest("/api", api::routes(bench));
    routes
        .fallback_service(axum::routing::get(assets::file))
        .layer(middleware::from_fn(guard::own_page_only))
}
