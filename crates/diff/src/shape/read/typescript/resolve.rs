//! Which file an import means. oxc_resolver decides, as TypeScript does for a bundler.

use std::path::{Path, PathBuf};

use oxc_resolver::{ResolveOptions, TsconfigDiscovery};

use crate::support::canonical;

/// The two ways to load a package, which its `exports` can give different typings.
#[derive(Clone, Copy, PartialEq)]
pub enum Loader {
    Import,
    Require,
}

/// A resolver for each [`Loader`].
pub struct Resolver([oxc_resolver::Resolver; 2]);

impl Resolver {
    pub fn new() -> Self {
        let options = |condition: &str| ResolveOptions {
            condition_names: vec![condition.to_owned()],
            tsconfig: Some(TsconfigDiscovery::Auto),
            ..ResolveOptions::default()
        };
        let import = oxc_resolver::Resolver::new(options("import"));
        let require = import.clone_with_options(options("require"));
        Self([import, require])
    }

    /// The file that `specifier` names in the file `from`, whose path must be absolute.
    pub fn resolve(&self, from: &Path, specifier: &str, loader: Loader) -> Option<PathBuf> {
        let found = self.0[loader as usize].resolve_dts(from, specifier).ok()?;
        Some(canonical(found.path()))
    }
}

/// Whether a specifier names a file of the same package, which must then be there.
pub fn is_local(specifier: &str) -> bool {
    specifier.starts_with(['.', '/', '#'])
}
