//! The routes. Each takes a JSON object by POST, and answers `{"ok": …}` or `{"error": "…"}`.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::web::workbench::{
    Context, Workbench, catalogue, duels, matches, puzzle, runs, tetris, versus, weights,
};
use crate::{files, json};

const BODY_BYTES: usize = 64 << 10;
/// Requests of one kind that are worked on at once. The rest wait their turn.
const AT_ONCE: usize = 4;

pub(super) fn routes(bench: Arc<Workbench>) -> Router {
    // Searches queue apart from the rest, so that a run can always be stopped.
    let [quick, search] = [(); 2].map(|()| Lane(Arc::new(Semaphore::new(AT_ONCE))));
    Router::new()
        .route("/catalogue", quick.serving(catalogue::catalogue))
        .route("/runs/list", quick.serving(runs::list))
        .route("/runs/log", quick.serving(runs::log))
        .route("/runs/report", search.serving(runs::report))
        .route("/runs/fit", quick.serving(runs::fit))
        .route("/runs/start", quick.serving(runs::start))
        .route("/runs/stop", quick.serving(runs::stop))
        .route("/runs/resume", quick.serving(runs::resume))
        .route("/runs/preview", search.serving(runs::preview))
        .route("/weights/export", quick.serving(weights::export))
        .route("/weights/open", quick.serving(weights::open))
        .route("/weights/save", quick.serving(weights::save))
        .route("/tetris/read", quick.serving(tetris::read))
        .route("/tetris/watch", search.serving(tetris::watch))
        .route("/tetris/generate", search.serving(tetris::generate))
        .route("/tetris/solve", search.serving(tetris::solve))
        .route("/puzzle/check", quick.serving(puzzle::check))
        .route("/puzzle/deal", quick.serving(puzzle::deal))
        .route("/puzzle/solve", search.serving(puzzle::solve))
        .route("/connect4/move", search.serving(duels::connect4))
        .route("/tron/turn", search.serving(duels::tron))
        .route("/versus/play", search.serving(versus::play))
        .route("/match/games", search.serving(matches::games))
        .route("/match/replay", search.serving(matches::replay))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(bench)
}

#[derive(Clone)]
struct Lane(Arc<Semaphore>);

/// A request's work, from its body to its answer.
type Work = dyn Fn(&Context<'_>, &[u8]) -> Result<String> + Send + Sync;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer<T> {
    Ok(T),
    Error(String),
}

impl Lane {
    fn serving<Request: DeserializeOwned + 'static, Reply: Serialize + 'static>(
        &self,
        job: fn(&Context<'_>, Request) -> Result<Reply>,
    ) -> MethodRouter<Arc<Workbench>> {
        self.route(Arc::new(move |context, body| {
            let request =
                json::typed(json::parse(&files::read_up_to(body, crate::limits::FILE_BYTES)?)?)?;
            serde_json::to_string(&Answer::Ok(job(context, request)?)).map_err(Error::failure)
        }))
    }

    fn route(&self, work: Arc<Work>) -> MethodRouter<Arc<Workbench>> {
        let lane = self.clone();
        post(|State(bench), body| async move { respond(lane.run(work, bench, body).await) })
    }

    async fn run(self, work: Arc<Work>, bench: Arc<Workbench>, body: Bytes) -> Result<String> {
        let place = self.0.acquire_owned().await.map_err(Error::failure)?;
        let wanted = Wanted(Cancel::new());
        let cancel = wanted.0.clone();
        let worker = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(&Context { bench: &bench, cancel }, &body)
        });
        worker.await.map_err(Error::failure)?
    }
}

/// Cancels a request's work when it is dropped, as it is when the page hangs up.
struct Wanted(Cancel);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Bad input is an ordinary answer, which the page shows in place. Only a failure is a 500.
fn respond(answer: Result<String>) -> impl IntoResponse {
    let (status, body) = match answer {
        Ok(body) => (StatusCode::OK, body),
        Err(error) => {
            let is_input = error.kind() == ErrorKind::Input;
            let status = if is_input { StatusCode::OK } else { StatusCode::INTERNAL_SERVER_ERROR };
            (status, json::value(Answer::<()>::Error(error.to_string())).to_string())
        }
    };
    (status, [(CONTENT_TYPE, "application/json")], body)
}
