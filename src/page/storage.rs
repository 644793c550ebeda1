//! The browser's own database, which holds a project `File` under each key.

use rexie::{ObjectStore, Rexie, Store, TransactionMode, TransactionResult};
use wasm_bindgen::JsCast;
use web_sys::File;

const PROJECTS: &str = "projects";

/// The browser refused: its storage is full, or this site may have none.
pub struct Refused;

impl From<rexie::Error> for Refused {
    fn from(_: rexie::Error) -> Self {
        Self
    }
}

pub async fn all() -> Result<Vec<(String, File)>, Refused> {
    let entries =
        transact(TransactionMode::ReadOnly, async |store| store.scan(None, None, None, None).await)
            .await?;
    Ok(entries
        .into_iter()
        .filter_map(|(key, file)| Some((key.as_string()?, file.dyn_into().ok()?)))
        .collect())
}

pub async fn put(key: &str, file: &File) -> Result<(), Refused> {
    transact(TransactionMode::ReadWrite, async |store| {
        store.put(file, Some(&key.into())).await.map(drop)
    })
    .await
}

pub async fn remove(key: &str) -> Result<(), Refused> {
    transact(TransactionMode::ReadWrite, async |store| store.delete(key.into()).await).await
}

/// Full storage may show only when the transaction ends.
async fn transact<T>(
    mode: TransactionMode,
    work: impl AsyncFnOnce(Store) -> rexie::Result<T>,
) -> Result<T, Refused> {
    let database = Rexie::builder("causeway")
        .version(1)
        .add_object_store(ObjectStore::new(PROJECTS))
        .build()
        .await?;
    let transaction = database.transaction(&[PROJECTS], mode)?;
    let store = transaction.store(PROJECTS)?;
    let (ending, value) = futures::future::join(transaction.done(), work(store)).await;
    database.close();
    if ending? == TransactionResult::Committed { Ok(value?) } else { Err(Refused) }
}
