//! Opening burn's devices, and reading from them.

use burn::prelude::*;
#[cfg(feature = "webgpu")]
use burn::tensor::wgpu::WgpuInitError;
use causeway_factors::step::DeviceLost;
#[cfg(feature = "webgpu")]
use causeway_factors::{Error, step::NO_ADAPTER};

/// Whatever adapter WebGPU offers.
#[cfg(feature = "webgpu")]
pub async fn webgpu() -> Result<Device, Error> {
    // burn refuses to open a device twice.
    static OPENED: std::sync::OnceLock<Device> = std::sync::OnceLock::new();
    if let Some(device) = OPENED.get() {
        return Ok(device.clone());
    }
    #[cfg(target_arch = "wasm32")]
    run_constructors();
    let device = Device::wgpu_options().init_async().await.map_err(|error| {
        Error::NoGpu(match error {
            WgpuInitError::AdapterUnavailable { .. } => NO_ADAPTER.to_owned(),
            other => other.to_string(),
        })
    })?;
    Ok(OPENED.get_or_init(|| device).clone())
}

/// Unless a module calls its static constructors itself, the linker reruns them on every call into
/// it, and burn-wgpu has enough of them to take most of the time.
#[cfg(all(feature = "webgpu", target_arch = "wasm32"))]
#[expect(unsafe_code, reason = "the linker's symbol has no safe binding")]
fn run_constructors() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    static ONCE: std::sync::Once = std::sync::Once::new();
    // SAFETY: the linker defines this function, which takes nothing, and it runs only once.
    ONCE.call_once(|| unsafe { __wasm_call_ctors() });
}

pub async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, DeviceLost> {
    let data = tensor.into_data_async().await.map_err(|error| DeviceLost(error.to_string()))?;
    Ok(data.try_into_vec().expect("every network is in f32"))
}
