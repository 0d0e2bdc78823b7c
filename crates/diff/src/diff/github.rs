//! A report for GitHub Actions: annotations on the pull request, and then the full text for the
//! log.

use std::path::{Path, PathBuf};

use super::report::{Location, Report};
use crate::support::{canonical, git, plain, shorten};

/// GitHub shows this many annotations of one level for a step, and drops the later ones.
const SHOWN_PER_LEVEL: usize = 10;
/// The runner cuts a message at 4,096 UTF-16 units, which no fewer bytes of UTF-8 can hold. This
/// allows for an ellipsis.
const MESSAGE_BYTES: usize = 4090;
/// Each line is cut too, so that one long witness does not push the next out.
const LINE_BYTES: usize = 1000;

struct Annotation<'r> {
    /// A change that blocks is an error, and any other is a notice.
    blocks: bool,
    location: Option<&'r Location>,
    title: String,
    lines: Vec<String>,
}

impl Report {
    /// GitHub Actions annotations, breaking changes first, and then the text report. With `exact`,
    /// every change is an error.
    pub fn to_github(&self, exact: bool) -> String {
        let title =
            |id: &str, accepted| format!("{id}{}", if accepted { " (accepted)" } else { "" });
        let of_changes = self.group_changes().map(|(change, headline)| Annotation {
            blocks: change.blocks(exact),
            location: change.location(),
            title: title(change.id(), change.accepted),
            lines: [headline].into_iter().chain(change.details()).collect(),
        });
        let of_unchecked = self.unchecked.iter().filter(|it| it.changed).map(|item| Annotation {
            blocks: item.blocks(),
            location: Some(&item.location),
            title: title("unchecked", item.accepted),
            lines: vec![item.headline()],
        });
        let mut all = Vec::from_iter(of_changes);
        let breaking = self.group_changes().take_while(|(change, _)| change.breaking).count();
        all.splice(breaking..breaking, of_unchecked);

        // In a container with no git, actions/checkout makes no repository.
        let workspace = || std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let root = git::root().ok().or_else(workspace).map(|root| canonical(&root));
        let mut out = String::new();
        let (errors, notices): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.blocks);
        for mut shown in [errors, notices] {
            if shown.len() > SHOWN_PER_LEVEL {
                let rest = shown.split_off(SHOWN_PER_LEVEL - 1);
                shown.push(Annotation::of_rest(&rest));
            }
            out.extend(shown.iter().map(|annotation| annotation.command(root.as_deref())));
        }
        out + &self.to_text(false)
    }
}

impl Annotation<'_> {
    /// One annotation that stands for all those that GitHub would drop.
    fn of_rest(rest: &[Self]) -> Self {
        let mut lines = vec![format!("{} more; this step's log has the full report.", rest.len())];
        lines.extend(rest.iter().filter_map(|annotation| annotation.lines.first().cloned()));
        let blocks = rest.iter().any(|it| it.blocks);
        Self { blocks, location: None, title: "more".into(), lines }
    }

    /// The workflow command, with its file named from `root`.
    fn command(&self, root: Option<&Path>) -> String {
        let level = if self.blocks { "error" } else { "notice" };
        let location = self.location.map_or_else(String::new, |Location { file, line }| {
            let file = root.and_then(|root| from_root(file, root)).unwrap_or_else(|| file.clone());
            let file = escape_data(&plain(&file)).replace(':', "%3A").replace(',', "%2C");
            format!("file={file},line={line},")
        });
        let lines = Vec::from_iter(self.lines.iter().map(|line| shorten(line, LINE_BYTES)));
        let message = escape_data(&shorten(&lines.join("\n"), MESSAGE_BYTES));
        format!("::{level} {location}title={}::{message}\n", self.title)
    }
}

/// The path of `file` from the repository's `root`, unless it lies outside.
fn from_root(file: &str, root: &Path) -> Option<String> {
    let absolute = canonical(file.as_ref());
    let parts = absolute.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some(Vec::from_iter(parts).join("/"))
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}
