//! A sum of shallow trees, whose inputs and leaves are bytes.

/// As the first of a node's two bytes, it marks a leaf.
const LEAF: u8 = u8::MAX;

/// What turns the sum of the leaves into log odds.
#[derive(Clone, Copy)]
pub struct Line {
    pub bias: f64,
    pub scale: f64,
}

pub struct Forest {
    line: Line,
    /// Each node is an input and the most that it may be in the first branch, or a leaf and its
    /// signed value. The first branch follows its node, and each tree the one before.
    nodes: &'static [[u8; 2]],
    /// The place after each node's branches.
    ends: Vec<usize>,
}

impl Forest {
    pub fn new(bytes: &'static [u8], line: Line) -> Self {
        let nodes = bytes.as_chunks().0;
        let mut ends = vec![0; nodes.len()];
        for (place, &[input, _]) in nodes.iter().enumerate().rev() {
            ends[place] = if input == LEAF { place + 1 } else { ends[ends[place + 1]] };
        }
        Self { line, nodes, ends }
    }

    /// The natural logarithm of the odds.
    pub fn odds(&self, inputs: &[u8]) -> f64 {
        let (mut root, mut sum) = (0, 0);
        while root < self.nodes.len() {
            let mut place = root;
            while self.nodes[place][0] != LEAF {
                let [input, most] = self.nodes[place];
                let is_low = inputs[usize::from(input)] <= most;
                place = if is_low { place + 1 } else { self.ends[place + 1] };
            }
            sum += i32::from(self.nodes[place][1].cast_signed());
            root = self.ends[root];
        }
        self.line.bias + self.line.scale * f64::from(sum)
    }

    pub fn probability(&self, inputs: &[u8]) -> f64 {
        1.0 / (1.0 + libm::exp(-self.odds(inputs)))
    }
}
