//! How the option `merges_into` moves a field into the field of the same name in another object.

/// A value that can be written over a `Target`.
pub(crate) trait MergeField<Target> {
    fn merge_field(self, target: &mut Target);
}

/// A value that converts to the target's type replaces it.
impl<T: Into<Target>, Target> MergeField<Target> for T {
    fn merge_field(self, target: &mut Target) {
        *target = self.into();
    }
}
