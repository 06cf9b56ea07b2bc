//! Drawing by weight in constant time, with Chen and Asau's guide table.

/// Running sums of weights, and for each equal part of their total, the first sum that can end in it.
#[derive(Debug)]
pub(super) struct Guide {
    sums: Vec<f64>,
    firsts: Vec<u32>,
    parts_per_weight: f64,
    pub total: f64,
}

impl Guide {
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let sums: Vec<f64> = weights
            .map(|weight| {
                total += weight;
                total
            })
            .collect();
        let parts = 2 * sums.len();
        let parts_per_weight = if total > 0.0 { parts as f64 / total } else { 0.0 };
        let first = |part| sums.partition_point(|sum| ((sum * parts_per_weight) as usize) < part) as u32;
        Self { firsts: (0..=parts).map(first).collect(), sums, parts_per_weight, total }
    }

    /// The index of the weight that covers `point`, which is less than the total.
    #[inline]
    pub fn index_at(&self, point: f64) -> usize {
        let mut index = self.firsts[(point * self.parts_per_weight) as u32 as usize] as usize;
        while self.sums[index] <= point {
            index += 1;
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use super::Guide;
    use crate::random::Random;

    #[test]
    fn a_point_falls_in_the_weight_that_covers_it() {
        let mut random = Random::new(1, "guide");
        for count in 1..40 {
            let mut weights: Vec<f64> = (0..count).map(|_| (random.unit() - 0.3).max(0.0).powi(4)).collect();
            weights[count / 2] += 0.1;
            let (guide, mut start) = (Guide::new(weights.iter().copied()), 0.0_f64);
            for (index, weight) in weights.iter().enumerate() {
                let end = start + weight;
                if end > start {
                    assert_eq!([guide.index_at(start), guide.index_at(end.next_down())], [index; 2]);
                }
                start = end;
            }
        }
    }
}
