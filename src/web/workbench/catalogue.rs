//! All that the page's menus offer. The page asks for it every few seconds.

use std::sync::LazyLock;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::documents::{Document, edition};
use super::{Context, Nothing};
use crate::app::config::{Config, Draft, Overrides};
use crate::app::export::Form;
use crate::error::Result;
use crate::games::GAMES;
use crate::names::path_word;
use crate::shipped;
use crate::tune::Method;
use crate::weights::Weights;

static CONFIGS: LazyLock<Result<Value>> =
    LazyLock::new(|| shipped::CONFIGS.names().iter().map(|name| config(name)).collect());

pub(crate) fn catalogue(context: &Context<'_>, _: Nothing) -> Result<Value> {
    let store = &context.bench.store;
    let documents = store.documents();
    let describe = |(name, weights): (String, Weights)| {
        let fitted = GAMES.iter().filter_map(|game| Some((game.name, game.fit(&weights).ok()?)));
        let (games, spelt): (Vec<_>, Vec<_>) = fitted.unzip();
        json!({
            "word": path_word(&store.source(&name)),
            "name": name,
            "game": weights.game(),
            "fits": games,
            "weights": spelt.first().unwrap_or(&weights).to_table(),
            "formulas": weights.formulas().ok(),
        })
    };
    let named = |is_wanted: fn(&Document) -> bool| -> Value {
        documents
            .iter()
            .filter(|(_, document)| is_wanted(document))
            .map(|(name, _)| name.as_str())
            .collect()
    };
    let forms = Form::value_variants().iter().filter_map(Form::to_possible_value);
    let form = |value: clap::builder::PossibleValue| {
        json!([value.get_name(), value.get_help().map(ToString::to_string)])
    };
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "folder": store.folder().to_string_lossy(),
        "features": GAMES.iter().map(|game| (game.name, json!((game.features)()))).collect::<Value>(),
        "configs": CONFIGS.clone()?,
        "weights": store.all_weights(&documents).into_iter().map(describe).collect::<Value>(),
        "forms": forms.map(form).collect::<Value>(),
        "records": named(|document| matches!(document, Document::Record)),
        "editions": documents.iter().map(|(name, _)| (name, edition(&store.folder().join(name)))).collect::<Value>(),
        "other_files": named(|document| matches!(document, Document::Other)),
    }))
}

fn config(name: &str) -> Result<Value> {
    let draft = Draft::built_in(name)?;
    let Config { settings, .. } = Config::read(draft.clone())?;
    let population = |&method: &Method| {
        let overrides = Overrides { optimizer: Some(method), ..Overrides::default() };
        let usual = Config::resolve(draft.clone(), &overrides)?.settings.population;
        Ok((method.to_string(), json!({"usual": usual, "least": method.least_population()})))
    };
    let methods = [Method::Ga, Method::Model, Method::Cma, Method::Ce, Method::Spsa];
    let populations = methods.iter().map(population);
    Ok(json!({
        "summary": shipped::config_summary(name)?,
        "name": name,
        "optimizer": settings.method,
        "generations": settings.budget.generations,
        "episodes": settings.budget.episodes,
        "population": settings.population,
        "populations": populations.collect::<Result<Value>>()?,
        "crossover": settings.ga.crossover,
        "mutation": settings.ga.mutation,
        "elites": settings.ga.elites,
    }))
}
