//! Only the three largest totals matter, so a list of any length takes no more memory than that.

/// The largest of the totals that it has been given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leaders {
    /// The largest first. Zeros stand in while there are fewer than three groups.
    pub totals: [u64; 3],
    pub groups: usize,
}

impl Extend<u64> for Leaders {
    #[inline]
    fn extend<I: IntoIterator<Item = u64>>(&mut self, totals: I) {
        let [mut first, mut second, mut third] = self.totals;
        for total in totals {
            self.groups += 1;
            if total > third {
                (first, second, third) = (
                    total.max(first),
                    total.clamp(second, first),
                    total.min(second),
                );
            }
        }
        self.totals = [first, second, third];
    }
}
