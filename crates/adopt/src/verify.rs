//! Deciding whether an adoption is complete: the build, the drift comparison and the tests.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use egoz_contracts_diff::text::shorten;
use serde_json::Value;

use crate::checkout::run_command;
use crate::drift::{Drift, find_drift};
use crate::report::Groups;

#[derive(Default)]
pub struct Findings {
    /// Compiler diagnostics, failed tests, and checks that could not run.
    pub failures: Groups,
    /// `None` if the outputs could not be generated and compared.
    pub drift: Option<Vec<Drift>>,
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.failures.is_empty() && self.drift.as_ref().is_some_and(Vec::is_empty)
    }
}

/// Checks the checkout at `root`. A step that cannot run is a finding too.
pub fn verify_checkout(root: &Path) -> Findings {
    let mut findings = Findings::default();
    if let Err(error) = run_checks(root, &mut findings) {
        findings.failures.insert(("a check could not run".into(), format!("{error:#}")));
    }
    findings
}

fn run_checks(root: &Path, findings: &mut Findings) -> Result<()> {
    let Some(program) = build_crate(root, &mut findings.failures)? else { return Ok(()) };
    run_command(Command::new(program).arg("generate").current_dir(root))?;
    findings.drift = Some(find_drift(root)?);
    // Until the types are right, failing tests would only repeat the other findings.
    if findings.is_empty() {
        run_tests(root, &mut findings.failures)?;
    }
    Ok(())
}

/// Runs the cargo that started this program. Its progress and its own errors go to stderr.
fn run_cargo(root: &Path, arguments: &[&str]) -> Result<Output> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments).args(["--package", "egoz-contracts"]).current_dir(root);
    // The snapshots follow the outputs, which the drift comparison has checked.
    cargo.env("INSTA_UPDATE", "always");
    cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")
}

/// Builds every target, and returns the path of the program if that compiled. Warnings are failures,
/// as they are in `.ci/run`.
fn build_crate(root: &Path, failures: &mut Groups) -> Result<Option<String>> {
    let format = "--message-format=json-diagnostic-short";
    let output = run_cargo(root, &["build", "--all-targets", "--keep-going", format])?;
    let mut program = None;
    for event in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let event = event.context("cannot parse the output of `cargo build`")?;
        if event["target"]["kind"][0] == "bin" && event["profile"]["test"] == false {
            program = event["executable"].as_str().map(str::to_owned);
        }
        let diagnostic = &event["message"];
        if diagnostic["spans"][0].is_object()
            && let Some((location, message)) =
                diagnostic["rendered"].as_str().and_then(|text| text.trim().split_once(": "))
        {
            failures.insert((message.into(), location.into()));
        }
    }
    let is_built = output.status.success() && program.is_some();
    ensure!(is_built || !failures.is_empty(), "`cargo build` failed");
    Ok(program)
}

fn run_tests(root: &Path, failures: &mut Groups) -> Result<()> {
    let output = run_cargo(root, &["test", "--quiet", "--no-fail-fast"])?;
    // libtest prints `---- NAME stdout ----` above the output of each test that failed.
    for section in String::from_utf8_lossy(&output.stdout).split("\n---- ").skip(1) {
        let Some((name, text)) = section.split_once(" stdout ----\n") else { continue };
        let lines = Vec::from_iter(text.trim().lines().take(2).map(str::trim));
        failures.insert((format!("the test `{name}` fails"), shorten(&lines.join(" "), 400)));
    }
    ensure!(!failures.is_empty() || output.status.success(), "`cargo test` failed");
    Ok(())
}
