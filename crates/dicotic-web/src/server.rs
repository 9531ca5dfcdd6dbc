//! HTTP: the routes, and the checks that keep other sites out.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use dicotic_base::{Error, ErrorKind, Result};
use dicotic_workbench::{Question, Workbench};
use serde_json::json;

use crate::page::FILES;
use crate::pool::{Failure, Pool};

const MAX_REQUEST: usize = 1 << 20;
/// The editor writes a style sheet of its own into the page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; \
                      img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn reply(status: StatusCode, body: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

fn refusal(status: StatusCode, kind: &str, message: &str) -> Response {
    reply(status, json!({ "error": { "kind": kind, "message": message } }).to_string())
}

/// A page elsewhere can point its own name at 127.0.0.1, or post to it. The first shows in `Host`,
/// and the second in `Origin`. Any port passes, so that a tunnel works.
fn objection(headers: &HeaderMap) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return Some("the Host must be 127.0.0.1 or localhost");
    }
    text(header::ORIGIN)
        .filter(|origin| origin.strip_prefix("http://") != Some(host))
        .map(|_| "a page of another Origin may not ask")
}

async fn guard(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers()) {
        Some(message) => refusal(StatusCode::FORBIDDEN, "request", message),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn ask(pool: Arc<Pool>, route: &str, body: Result<Bytes, BytesRejection>) -> Response {
    let body = match body {
        Ok(body) => body,
        Err(rejection) => {
            return refusal(
                rejection.status(),
                "request",
                "a request must arrive whole, and have at most 1 MiB",
            );
        }
    };
    let question = match Question::new(route, &body) {
        Ok(question) => question,
        Err(error) => {
            return refusal(
                StatusCode::BAD_REQUEST,
                "request",
                &format!("the body is not the JSON that /api/{route} takes: {error}"),
            );
        }
    };
    let failed = |status, kind: &str, message: String| {
        reply(
            status,
            json!({ "input": question.input(), "error": { "kind": kind, "message": message } }).to_string(),
        )
    };
    match pool.ask(&json!(question).to_string()).await {
        Ok(answer) => reply(StatusCode::OK, answer),
        Err(Failure::Late(stop)) => failed(StatusCode::OK, "limit", stop.to_string()),
        Err(Failure::Busy) => failed(
            StatusCode::SERVICE_UNAVAILABLE,
            "busy",
            "every worker is busy: try again, or stop other work".to_owned(),
        ),
        Err(Failure::Died(cause)) => failed(
            StatusCode::INTERNAL_SERVER_ERROR,
            "worker",
            format!("the worker process died before it answered ({cause})"),
        ),
    }
}

fn functions() -> Response {
    reply(StatusCode::OK, Workbench::default().functions().to_string())
}

fn routes(pool: Arc<Pool>) -> Router {
    let mut router = Router::new().route("/api/functions", get(async || functions()));
    for &(name, media_type, content) in FILES {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router = router.route(&path, get(async move || ([(header::CONTENT_TYPE, media_type)], content)));
    }
    for &route in Question::ROUTES {
        let pool = pool.clone();
        router = router.route(&format!("/api/{route}"), post(move |body| ask(pool, route, body)));
    }
    router
        .fallback(async || refusal(StatusCode::NOT_FOUND, "request", "there is no such route"))
        .method_not_allowed_fallback(async || {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "request", "this route takes another method")
        })
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .layer(from_fn(guard))
}

pub(crate) fn run(port: u16, pool: Pool, announce: impl FnOnce(SocketAddr)) -> Result<()> {
    let serve = async {
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        announce(listener.local_addr()?);
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes(Arc::new(pool))).await
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|error| {
        Error::new(ErrorKind::File, format!("could not serve on port {port}: {error}"))
            .with_help("--port 0 takes any that is free")
    })
}
