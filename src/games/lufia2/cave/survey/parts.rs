//! Cutting a survey into smaller ones, for a caller that shares the work out itself.

use super::Survey;

impl Survey<'_> {
    /// One of the surveys that, one after another, make up this one; `None` past the last.
    ///
    /// A part has one starting state, and as many whole skips as make no more than `cases`, but at least one.
    ///
    /// ```
    /// use romdelve::games::lufia2::cave::Survey;
    /// let survey = Survey::of_seeds(&[1, 2], 0..=24);
    /// let sizes: Vec<u64> = (0..).map_while(|index| survey.part(index, 10)).map(|part| part.cases()).collect();
    /// assert_eq!(sizes, [10, 10, 5, 10, 10, 5]);
    /// ```
    pub fn part(&self, index: u64, cases: u64) -> Option<Survey<'static>> {
        let skips_per_part = (cases / self.cases_per_skip()).max(1);
        let parts_per_origin = (self.cases_per_origin() / self.cases_per_skip()).div_ceil(skips_per_part);
        let origin = self.origins.get(usize::try_from(index.checked_div(parts_per_origin)?).ok()?)?;
        let first = self.skips.start() + index % parts_per_origin * skips_per_part;
        let last = first.saturating_add(skips_per_part - 1).min(*self.skips.end());
        let part = Survey::of_origin(origin.clone(), first..=last).with_lead(self.lead).with_frames(&self.frames);
        Some(Survey { threads: self.threads, ..part })
    }
}
