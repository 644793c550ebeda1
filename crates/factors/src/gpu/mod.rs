//! The fused training step for WebGPU: three dispatches a step, and hundreds of steps a submission.
//! The data, the weights and the optimiser stay on the device.
//!
//! The first dispatch runs the model both ways, four samples to a workgroup, and leaves every
//! layer's values and deltas on a tape. The second sums each weight's gradient from the tape, and
//! the third applies it.

mod adapter;
mod plan;

use bytemuck::cast_slice;
use wgpu::{BufferBindingType, BufferUsages};

use crate::model::{Model, Sample};
use crate::step::{BATCH, DeviceLost, Reply, Stepper, adam};
pub use adapter::Gpu;
use adapter::bytes;
use plan::Plan;

/// The most steps in a submission.
const STEPS: usize = 256;
/// The numbers from one step's uniform to the next's: WebGPU's default alignment of 256 bytes.
const STRIDE: usize = 64;
/// The numbers in the shader's `Step`, padded to a multiple of 16 bytes.
const STEP_NUMBERS: usize = 8;

/// The fused step for WebGPU, which covers every [`Model`] whose buffers fit the default limits.
pub struct GpuStepper {
    gpu: Gpu,
    plan: Plan,
    pipelines: [wgpu::ComputePipeline; 3],
    bindings: wgpu::BindGroup,
    steps: wgpu::Buffer,
    samples: wgpu::Buffer,
    state: wgpu::Buffer,
    staging: wgpu::Buffer,
    taken: i32,
    /// The weights as last loaded or read back, which is once for each call of `train`.
    weights: Vec<f32>,
}

impl GpuStepper {
    /// `cells` is the standardised data, a row after a row. The error completes the sentence
    /// “No GPU is used, because …”.
    pub fn new(gpu: &Gpu, model: &Model, cells: &[f32]) -> Result<Self, String> {
        let (device, plan) = (&gpu.device, Plan::new(model));
        // The shader's bindings in order, as numbers held and how they are bound.
        let [uniform, constant, mutable] = [
            BufferBindingType::Uniform,
            BufferBindingType::Storage { read_only: true },
            BufferBindingType::Storage { read_only: false },
        ];
        let contents = [
            (STEPS * STRIDE, uniform),
            (cells.len(), constant),
            (STEPS * BATCH * 4, constant),
            (plan.sources.len() * 4, constant),
            (BATCH * 2 * plan.rows, mutable),
            (plan.state.norms.end, mutable),
        ];
        let limits = device.limits();
        if contents
            .iter()
            .any(|&(numbers, _)| bytes(numbers) > limits.max_storage_buffer_binding_size)
            || plan.groups > limits.max_compute_workgroups_per_dimension as usize
        {
            return Err("the data or the model is too large for WebGPU's default limits".to_owned());
        }

        let buffer = |numbers, usage| {
            let usage = usage | BufferUsages::COPY_DST;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: bytes(numbers),
                usage,
                mapped_at_creation: false,
            })
        };
        let buffers = contents.map(|(numbers, kind)| match kind {
            BufferBindingType::Uniform => buffer(numbers, BufferUsages::UNIFORM),
            _ => buffer(numbers, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
        });
        let (layout, bindings) = bind(device, &buffers, contents.map(|(_, kind)| kind));
        let [steps, data, samples, sources, _, state] = buffers;
        gpu.queue.write_buffer(&data, 0, cast_slice(cells));
        gpu.queue.write_buffer(&sources, 0, cast_slice(&plan.sources));
        Ok(Self {
            gpu: gpu.clone(),
            pipelines: compile(device, &plan.shader, &layout),
            staging: buffer(plan.state.loss.end, BufferUsages::MAP_READ),
            plan,
            bindings,
            steps,
            samples,
            state,
            taken: 0,
            weights: vec![0.0; model.size],
        })
    }

    /// Queues up to [`STEPS`] steps.
    fn submit(&mut self, samples: &[Sample], rates: &[f32]) {
        let batch = samples.len() / rates.len();
        assert!(batch <= BATCH, "the tape has room for {BATCH} samples");
        let mut uniforms = vec![[0u32; STRIDE]; rates.len()];
        for (step, (uniform, &rate)) in uniforms.iter_mut().zip(rates).enumerate() {
            self.taken += 1;
            let [first, second] = adam::corrections(self.taken);
            uniform[..2].copy_from_slice(&[step * batch, batch].map(|count| count as u32));
            uniform[2..5].copy_from_slice(&[rate, first, second].map(f32::to_bits));
        }
        self.gpu.queue.write_buffer(&self.steps, 0, cast_slice(&uniforms));
        self.gpu.queue.write_buffer(&self.samples, 0, cast_slice(samples));

        let workgroups = [1 + batch.div_ceil(4), self.plan.groups, self.plan.groups];
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for step in 0..rates.len() {
            pass.set_bind_group(0, &self.bindings, &[bytes(step * STRIDE) as u32]);
            for (pipeline, count) in self.pipelines.iter().zip(workgroups) {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(count as u32, 1, 1);
            }
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }

    async fn run(&mut self, samples: &[Sample], rates: &[f32]) -> Result<f32, DeviceLost> {
        self.gpu.queue.write_buffer(&self.state, bytes(self.plan.state.loss.start), &[0; 4]);
        let submissions =
            samples.chunks(STEPS * (samples.len() / rates.len())).zip(rates.chunks(STEPS));
        submissions.for_each(|(samples, rates)| self.submit(samples, rates));
        let read = self.gpu.read(&self.state, 0..self.plan.state.loss.end, &self.staging).await?;
        self.weights.copy_from_slice(&read[self.plan.state.weights.clone()]);
        Ok(read[self.plan.state.loss.start] / rates.len() as f32)
    }
}

impl Stepper for GpuStepper {
    fn load(&mut self, weights: &[f32]) {
        self.weights.copy_from_slice(weights);
        self.taken = 0;
        let mut state = weights.to_vec();
        state.resize(self.plan.state.norms.end, 0.0);
        self.gpu.queue.write_buffer(&self.state, 0, cast_slice(&state));
    }

    fn train<'a>(&'a mut self, samples: &'a [Sample], rates: &'a [f32]) -> Reply<'a, f32> {
        Box::pin(self.run(samples, rates))
    }

    fn weights(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(std::future::ready(Ok(self.weights.clone())))
    }

    fn gradient(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(self.gpu.read(&self.state, self.plan.state.gradient.clone(), &self.staging))
    }
}

/// Binds each buffer whole, except the uniform one, which is bound a step at a time.
fn bind<const N: usize>(
    device: &wgpu::Device,
    buffers: &[wgpu::Buffer; N],
    kinds: [BufferBindingType; N],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let per_step = |i: usize| kinds[i] == BufferBindingType::Uniform;
    let entries: [_; N] = std::array::from_fn(|i| wgpu::BindGroupLayoutEntry {
        binding: i as u32,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: kinds[i],
            has_dynamic_offset: per_step(i),
            min_binding_size: None,
        },
        count: None,
    });
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    });
    let entries: [_; N] = std::array::from_fn(|i| wgpu::BindGroupEntry {
        binding: i as u32,
        resource: wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            size: wgpu::BufferSize::new(bytes(STEP_NUMBERS)).filter(|_| per_step(i)),
            ..buffers[i].as_entire_buffer_binding()
        }),
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &entries,
    });
    (layout, group)
}

fn compile(
    device: &wgpu::Device,
    shader: &str,
    bindings: &wgpu::BindGroupLayout,
) -> [wgpu::ComputePipeline; 3] {
    let source = wgpu::ShaderSource::Wgsl(shader.into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(bindings)],
        ..Default::default()
    });
    ["propagate", "differentiate", "update"].map(|entry_point| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        })
    })
}
