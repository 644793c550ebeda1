//! Finding a WebGPU device, and reading from it without blocking.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use futures_channel::oneshot;

use crate::step::{DeviceLost, NO_ADAPTER};

/// A WebGPU device with the default limits.
#[derive(Clone)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that went wrong, which wgpu would otherwise panic over.
    fault: Arc<OnceLock<String>>,
    name: String,
}

impl Gpu {
    /// Opens the fastest adapter. The error completes the sentence “No GPU is used, because …”.
    pub async fn open(even_software: bool) -> Result<Self, String> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err("this build has no WebGPU".to_owned());
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await;
        let adapter = adapter.map_err(|_| NO_ADAPTER)?;
        let info = adapter.get_info();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        if software && !even_software {
            return Err(
                "the only WebGPU adapter is software, which is slower than the CPU".to_owned()
            );
        }
        let opened = adapter.request_device(&wgpu::DeviceDescriptor::default()).await;
        let (device, queue) =
            opened.map_err(|error| format!("its device would not open ({error})"))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        // In a browser, wgpu panics while turning an internal error into one of its own, and Safari
        // reports none. There the trainer's check against the CPU finds what this would.
        if cfg!(not(target_arch = "wasm32")) {
            device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        }
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(message));
        // Browsers often withhold the name.
        let name = if info.name.is_empty() { "WebGPU" } else { &info.name };
        let name = if software { format!("{name} (software)") } else { name.to_owned() };
        Ok(Self { device, queue, fault, name })
    }

    /// The adapter's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Frees the device at once. Whatever was using it finds it lost.
    pub fn destroy(&self) {
        self.device.destroy();
    }

    /// Copies some numbers of `source` through `staging`, once all earlier work is done.
    pub(super) async fn read(
        &self,
        source: &wgpu::Buffer,
        numbers: Range<usize>,
        staging: &wgpu::Buffer,
    ) -> Result<Vec<f32>, DeviceLost> {
        let length = bytes(numbers.len());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(source, bytes(numbers.start), staging, 0, length);
        self.queue.submit([encoder.finish()]);
        let (sender, receiver) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, ..length, move |result| _ = sender.send(result));
        // In a browser this returns at once, and the event loop calls back.
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| self.lost(error))?;
        receiver.await.map_err(|error| self.lost(error))?.map_err(|error| self.lost(error))?;
        let mapped = staging.get_mapped_range(..length).map_err(|error| self.lost(error))?;
        let numbers = mapped.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect();
        drop(mapped);
        staging.unmap();
        self.fault.get().map_or(Ok(numbers), |fault| Err(DeviceLost(fault.clone())))
    }

    fn lost(&self, symptom: impl ToString) -> DeviceLost {
        DeviceLost(self.fault.get().cloned().unwrap_or_else(|| symptom.to_string()))
    }
}

/// The size of so many 32-bit numbers.
pub(super) fn bytes(numbers: usize) -> u64 {
    4 * numbers as u64
}
