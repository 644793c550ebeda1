//! The browser's own database: one store of records, each under a name.

use futures::channel::oneshot;
use leptos::task::spawn_local;
use rexie::{KeyRange, ObjectStore, Rexie, Store, TransactionMode, TransactionResult};
use wasm_bindgen::prelude::*;

const STORE: &str = "projects";

/// A name and its value.
pub type Record = (String, JsValue);

/// The browser refused: its storage is full, or this site may have none.
pub struct Refused;

impl From<rexie::Error> for Refused {
    fn from(_: rexie::Error) -> Self {
        Self
    }
}

/// The records within one transaction, which no other tab can come between. It ends as soon as
/// anything else is awaited.
pub struct Records(Store);

impl Records {
    pub async fn get(&self, name: &str) -> Result<Option<JsValue>, Refused> {
        Ok(self.0.get(name.into()).await?)
    }

    pub async fn has(&self, name: &str) -> Result<bool, Refused> {
        Ok(self.0.key_exists(name.into()).await?)
    }

    /// Those whose names begin with anything from `first` to `last`.
    pub async fn between(&self, first: &str, last: &str) -> Result<Vec<Record>, Refused> {
        let range = KeyRange::bound(&first.into(), &format!("{last}\u{ffff}").into(), None, None);
        let records = self.0.scan(range.ok(), None, None, None).await?.into_iter();
        Ok(records.filter_map(|(name, value)| Some((name.as_string()?, value))).collect())
    }

    pub async fn put(&self, (name, value): Record) -> Result<(), Refused> {
        self.0.put(&value, Some(&name.into())).await?;
        Ok(())
    }

    /// Writes `record` unless there is one of its name.
    pub async fn add(&self, record: Record) -> Result<(), Refused> {
        if self.has(&record.0).await? { Ok(()) } else { self.put(record).await }
    }

    pub async fn delete(&self, name: &str) -> Result<(), Refused> {
        Ok(self.0.delete(name.into()).await?)
    }
}

pub async fn read<T: 'static>(
    work: impl AsyncFnOnce(Records) -> Result<T, Refused> + 'static,
) -> Result<T, Refused> {
    transact(TransactionMode::ReadOnly, work).await
}

pub async fn write<T: 'static>(
    work: impl AsyncFnOnce(Records) -> Result<T, Refused> + 'static,
) -> Result<T, Refused> {
    transact(TransactionMode::ReadWrite, work).await
}

/// Asks the browser never to clear the database by itself, and says whether it agreed.
pub async fn persist() -> bool {
    #[wasm_bindgen]
    extern "C" {
        /// It throws at once where there is no `navigator.storage`, as on an address that is not secure.
        #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"], js_name = persist)]
        fn ask() -> Result<js_sys::Promise, JsValue>;
    }
    let Ok(asking) = ask() else { return false };
    asking.await.is_ok_and(|answer| answer.is_truthy())
}

/// The transaction ends even if its caller is dropped, as the browser still calls its listeners.
async fn transact<T: 'static>(
    mode: TransactionMode,
    work: impl AsyncFnOnce(Records) -> Result<T, Refused> + 'static,
) -> Result<T, Refused> {
    let (sender, ending) = oneshot::channel();
    spawn_local(async move { _ = sender.send(run(mode, work).await) });
    ending.await.unwrap_or(Err(Refused))
}

/// Full storage may show only when the transaction ends.
async fn run<T>(
    mode: TransactionMode,
    work: impl AsyncFnOnce(Records) -> Result<T, Refused>,
) -> Result<T, Refused> {
    let database = Rexie::builder("causeway")
        .version(1)
        .add_object_store(ObjectStore::new(STORE))
        .build()
        .await?;
    let transaction = database.transaction(&[STORE], mode)?;
    let store = transaction.store(STORE)?;
    let (ending, value) = futures::future::join(transaction.done(), work(Records(store))).await;
    database.close();
    if ending? == TransactionResult::Committed { value } else { Err(Refused) }
}
