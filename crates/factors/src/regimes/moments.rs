//! A regime's noise: an independent Gaussian for each factor, known by its weighted sums.

/// The windows of unit variance that every regime starts with, so that none is a spike.
const PRIOR: f64 = 2.0;

#[derive(Clone)]
pub struct Moments {
    pub count: f64,
    /// For each factor, the sum of its noise and of the squares.
    sums: Vec<[f64; 2]>,
}

impl Moments {
    pub fn new(factors: usize) -> Self {
        Self { count: 0.0, sums: vec![[0.0; 2]; factors] }
    }

    pub fn add(&mut self, weight: f32, noise: &[f32]) {
        self.count += f64::from(weight);
        for ([sum, squares], &x) in self.sums.iter_mut().zip(noise) {
            *sum += f64::from(weight * x);
            *squares += f64::from(weight * x * x);
        }
    }

    /// Each factor's mean and variance.
    pub fn gaussians(&self) -> impl Iterator<Item = (f64, f64)> {
        let count = self.count + PRIOR;
        let of = move |[sum, squares]: &[f64; 2]| {
            (sum / count, (squares + PRIOR) / count - (sum / count).powi(2))
        };
        self.sums.iter().map(of)
    }

    /// −log p of its windows, less what every grouping of them shares.
    fn cost(&self) -> f64 {
        0.5 * self.count * libm::log(self.gaussians().map(|(_, variance)| variance).product())
    }

    fn pooled(&self, other: &Self) -> Self {
        let sums = self.sums.iter().zip(&other.sums).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]);
        Self { count: self.count + other.count, sums: sums.collect() }
    }
}

/// Pools the two regimes that are most alike, for as long as there are more than `most`, or that
/// costs under `price` nats and leaves two.
pub fn merge(regimes: &mut Vec<Moments>, most: usize, price: f64) {
    while regimes.len() > 2 {
        let costs: Vec<f64> = regimes.iter().map(Moments::cost).collect();
        let loss = |(a, b): (usize, usize)| {
            (regimes[a].pooled(&regimes[b]).cost() - costs[a] - costs[b], a, b)
        };
        let pairs = (0..regimes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let (loss, a, b) = pairs.map(loss).min_by(|x, y| x.0.total_cmp(&y.0)).expect("a pair");
        if regimes.len() <= most && loss >= price {
            break;
        }
        regimes[a] = regimes[a].pooled(&regimes[b]);
        regimes.swap_remove(b);
    }
}
