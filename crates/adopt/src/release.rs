//! Upstream's package, and the reference that is made of it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use egoz_contracts_diff::Source;
use egoz_contracts_diff::declarations::Declarations;
use semver::Version;
use serde_json::{Value, json};

use crate::checkout::{Files, REFERENCE, read};
use crate::drift::REFERENCE_INDEX;

/// The current and the former name of upstream's package.
const PACKAGE_NAMES: [&str; 2] = ["@ego-z/contracts", "@egox/contracts"];

pub struct Release {
    pub version: Version,
    /// Its declaration files, as they go into the checkout.
    pub reference: Files,
    /// What those declare, read just as the drift test will read them.
    pub declarations: Declarations,
}

impl Release {
    pub fn stage(package: &Path) -> Result<Self> {
        ensure!(
            !package.is_file(),
            "{} is a file: pass the package directory, and unpack a .tgz first with `tar -xzf`",
            package.display()
        );
        let manifest = package.join("package.json");
        let in_manifest = || manifest.display().to_string();
        let fields: Value = serde_json::from_str(&read(&manifest)?).with_context(in_manifest)?;
        let name = &fields["name"];
        ensure!(
            PACKAGE_NAMES.iter().any(|expected| name == expected),
            "{}: the package name is {name}, expected {}",
            in_manifest(),
            PACKAGE_NAMES.join(" or ")
        );
        let version = Version::parse(fields["version"].as_str().unwrap_or_default())
            .with_context(|| format!("{} has no valid version", in_manifest()))?;

        let Declarations { entry_points, files, .. } = Declarations::read(&Source::open(package)?)?;
        let entry = entry_points
            .get(".")
            .with_context(|| format!("{} specifies no type declarations", in_manifest()))?;
        let base =
            entry.ancestors().skip(1).find(|base| files.keys().all(|it| it.starts_with(base)));
        let base = base.filter(|base| {
            base.canonicalize()
                .is_ok_and(|it| package.canonicalize().is_ok_and(|root| it.starts_with(root)))
        });
        let base = base.context("the declarations import a file from outside the package")?;

        let mut reference = Files::new();
        for file in files.keys() {
            reference.insert(Path::new(REFERENCE).join(file.strip_prefix(base)?), read(file)?);
        }
        // The outputs offer every type at their root, so the index takes in each other entry point.
        let (index, own_index) = (PathBuf::from(REFERENCE_INDEX), base.join("index.d.ts"));
        ensure!(
            *entry == own_index || !reference.contains_key(&index),
            "the package has an index.d.ts that is not its entry point"
        );
        for file in entry_points.values().filter(|it| **it != own_index) {
            let path = format!("./{}", file.strip_prefix(base)?.display()).replace('\\', "/");
            *reference.entry(index.clone()).or_default() +=
                &format!("\nexport type * from {};\n", json!(path));
        }

        let stage = tempfile::tempdir()?;
        for (path, text) in &reference {
            let path = stage.path().join(path);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, text)?;
        }
        let declarations = Declarations::read(&Source::open(&stage.path().join(index))?)?;
        Ok(Self { version, reference, declarations })
    }
}
