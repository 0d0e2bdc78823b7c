//! Asking git about the repository that holds the current folder. Nothing here changes it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::{Error, Result, canonical, decoding};

/// git, set to find the repository from the current folder.
///
/// For a hook, git may export `GIT_DIR` with no work tree, or with one relative to the top folder.
/// Either would make it take a subfolder for the top.
fn git() -> Command {
    let mut command = Command::new("git");
    // A partial clone would fetch what it lacks, and write that to the repository.
    command.env("GIT_NO_LAZY_FETCH", "1");
    if !std::env::var_os("GIT_WORK_TREE").is_some_and(|tree| Path::new(&tree).is_absolute()) {
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    }
    command
}

fn read_stdout(command: &mut Command) -> Result<Vec<u8>> {
    let output =
        command.output().map_err(|cause| Error::Git(format!("cannot run git: {cause}")))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Git(format!("git: {}", complaint.trim().replace('\n', " "))));
    }
    Ok(output.stdout)
}

/// What a command prints, less the last line break.
fn output(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_stdout(command)?).trim_end_matches('\n').to_owned())
}

fn rev_parse(option: &str) -> Result<String> {
    output(git().args(["rev-parse", option]))
}

/// The repository's top folder.
pub fn root() -> Result<PathBuf> {
    rev_parse("--show-toplevel").map(PathBuf::from)
}

/// The full id of the commit that `revision` names.
pub fn commit(revision: &str) -> Result<String> {
    // Outside a repository, git's own complaint is the better one.
    let commit = look_up(revision).or_else(|_| {
        root()?;
        Err(Error::Git(format!(
            "git has no revision `{revision}`; fetch it with `git remote set-branches origin '*' \
             && git fetch`, or give actions/checkout `fetch-depth: 0`"
        )))
    })?;
    if is_ambiguous(revision) {
        return Err(Error::Git(format!(
            "`{revision}` is ambiguous in git; start it with `refs/heads/`, \
             `refs/remotes/` or `refs/tags/`"
        )));
    }
    Ok(commit)
}

fn look_up(revision: &str) -> Result<String> {
    let name = format!("{revision}^{{commit}}");
    output(git().args(["rev-parse", "--verify", "--end-of-options", &name]))
}

/// Given a tag and a branch of one name, git takes the tag, and only warns.
fn is_ambiguous(revision: &str) -> bool {
    let mut command = git();
    command.args(["-c", "core.warnAmbiguousRefs=true"]).env("LC_ALL", "C");
    command.args(["rev-parse", "--verify", "--end-of-options", revision]);
    command.output().is_ok_and(|it| String::from_utf8_lossy(&it.stderr).contains("' is ambiguous"))
}

/// The last commit that `revision` and the current branch share. While a merge is being committed,
/// the files on disk hold what it brings in, so that counts as part of the branch.
pub fn merge_base(revision: &str) -> Result<String> {
    let mut command = git();
    command.args(["merge-base", &commit(revision)?, "HEAD"]).args(look_up("MERGE_HEAD"));
    if let Ok(base) = output(&mut command) {
        return Ok(base);
    }
    let advice = if rev_parse("--is-shallow-repository")? == "true" {
        " in this shallow clone; run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`"
    } else {
        "; to compare with that revision itself, add --no-merge-base"
    };
    Err(Error::Git(format!("`{revision}` and HEAD have no merge base{advice}")))
}

/// A temporary copy of those of `folders` that the current folder had at `commit`.
///
/// The copy is a repository of its own, which borrows only the objects of the real one. It has none
/// of the user's settings, so it runs no hook or filter, and whatever git writes stays in it.
pub fn checkout(commit: &str, folders: &[&str]) -> Result<TempDir> {
    let copy = TempDir::new().map_err(|cause| Error::at(&std::env::temp_dir(), cause))?;
    let in_copy = |arguments: &[&str]| {
        let mut command = Command::new("git");
        let names = std::env::vars_os().map(|(name, _)| name);
        for name in names.filter(|name| name.to_string_lossy().starts_with("GIT_")) {
            command.env_remove(name);
        }
        command.env("HOME", copy.path()).env("XDG_CONFIG_HOME", copy.path());
        output(command.env("GIT_CONFIG_NOSYSTEM", "1").args(arguments).current_dir(copy.path()))
    };
    let format = format!("--object-format={}", rev_parse("--show-object-format")?);
    in_copy(&["init", "--template=", &format])?;
    let objects = canonical(output(git().args(["rev-parse", "--git-path", "objects"]))?.as_ref());
    let alternates = copy.path().join(".git/objects/info/alternates");
    std::fs::write(&alternates, objects.as_os_str().as_encoded_bytes())
        .map_err(|cause| Error::at(&alternates, cause))?;
    for folder in folders {
        let path = Path::new(folder);
        if let Some(tree) = find_object(commit, path)? {
            let read = in_copy(&["read-tree", "-u", &format!("--prefix={folder}/"), &tree]);
            read.map_err(|cause| build_read_error(commit, path, cause))?;
        }
    }
    Ok(copy)
}

/// The text of the file `path` at `commit`. It is empty if `commit` has no such file.
pub fn read_file(commit: &str, path: &Path) -> Result<String> {
    let path = canonical(path);
    let is_inside = path.starts_with(canonical(&root()?));
    let mut text = String::new();
    if is_inside && let Some(blob) = find_object(commit, &path)? {
        let bytes = read_stdout(git().args(["cat-file", "blob", &blob]));
        let bytes = bytes.map_err(|cause| build_read_error(commit, &path, cause))?;
        decoding(&*bytes)
            .read_to_string(&mut text)
            .map_err(|cause| Error::at(&path, cause).at_commit(commit))?;
    }
    Ok(text)
}

/// The object id of `path` at `commit`. Fails if a partial clone lacks a tree on the way.
fn find_object(commit: &str, path: &Path) -> Result<Option<String>> {
    let entry = output(git().args(["--literal-pathspecs", "ls-tree", commit, "--"]).arg(path));
    let entry = entry.map_err(|cause| build_read_error(commit, path, cause))?;
    Ok(entry.split_whitespace().nth(2).map(str::to_owned))
}

fn build_read_error(commit: &str, path: &Path, cause: Error) -> Error {
    let path = format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
    Error::Git(format!(
        "cannot read {path} at {commit}; in a partial clone, fetch it with `git archive {commit} \
         {path} >/dev/null`; for a symbolic link or a submodule, run this at its target ({cause})"
    ))
}
