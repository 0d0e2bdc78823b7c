//! `diff --base` in real repositories, and the recipes of `docs/ci.md` that use it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{PROGRAM, documented, edit, finish, folder, parse, run};

/// Runs a shell script in `folder`, with the program on the path and git's own settings alone.
fn shell(folder: &Path, script: &str) -> (i32, String) {
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let mut command = Command::new("sh");
    command.args(["-ec", script]).env_clear();
    command.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "t")
            .env(format!("GIT_{role}_EMAIL"), "t@example.com");
    }
    finish(command.env("GIT_CONFIG_NOSYSTEM", "1"), folder, b"")
}

/// What a script prints. It must succeed.
fn succeed(folder: &Path, script: &str) -> String {
    let (code, output) = shell(folder, script);
    assert_eq!(code, 0, "{script}: {output}");
    output
}

/// A repository on the branch `topic`, with a small contract in a subfolder.
struct Repository {
    temporary: TempDir,
    /// The folder that holds `bindings/`.
    contract: PathBuf,
}

impl Repository {
    fn new() -> Self {
        let types = "export interface NoteWire {\n  id: string;\n}\n";
        let temporary = folder(&[("repo/contract/bindings/index.d.ts", types)]);
        let script = "git init -qb main; git add .; git commit -qm first; git checkout -qb topic";
        succeed(&temporary.path().join("repo"), script);
        Self { contract: temporary.path().join("repo/contract"), temporary }
    }

    fn advance_main(&self) {
        let script = "git checkout -q main
            echo 'export type NewWire = string;' >> bindings/index.d.ts
            git commit -qam second
            git checkout -q topic";
        succeed(&self.contract, script);
    }
}

fn break_contract(contract: &Path) {
    edit(&contract.join("bindings/index.d.ts"), "id: string", "id: number");
}

#[test]
fn both_folders_are_compared_and_the_repository_stays_as_it_is() {
    let schema = |words: &str, most: u8| {
        format!(
            r#"{{"$defs": {{"A": {{"enum": [{words}]}}, "B": {{"type": "integer", "maximum": {most}}} }} }}"#
        )
    };
    let root = folder(&[
        ("contract/bindings/a.d.ts", "export type A = 1; export type B = number"),
        ("contract/schemas/bundle.json", &schema("1", 40)),
    ]);
    let root = root.path();
    let inner = root.join("contract");
    succeed(root, "git init -q; git add .; git commit -qm old");
    edit(&inner.join("bindings/a.d.ts"), "1", "1 | 2");
    fs::write(inner.join("schemas/bundle.json"), schema("1, 2", 50)).unwrap();

    let status = succeed(root, "git status --porcelain");
    let (code, output) = run(&inner, "diff --base HEAD");
    assert_eq!(code, 1);
    assert_eq!(output.matches("[word-added]").count(), 1, "{output}");
    assert_eq!(output.matches("[type-changed]").count(), 1, "{output}");
    assert!(output.contains("at bindings/a.d.ts:"), "{output}");
    assert_eq!(succeed(root, "git status --porcelain"), status);
    assert_eq!(run(&inner, "diff --base nowhere").0, 2);
    assert_eq!(run(root, "diff --base HEAD").0, 2);
}

#[test]
fn reading_a_revision_writes_nothing_under_git_and_runs_no_hook() {
    let repository = Repository::new();
    let contract = &repository.contract;
    let script = r#"git config core.splitIndex true; git update-index --split-index
        touch -t 202001010000 ../.git/sharedindex.*
        printf '#!/bin/sh\ntouch "%s/hooked"\ncat' "$PWD/../.git" > ../.git/hooks/post-index-change
        chmod +x ../.git/hooks/post-index-change
        git config core.fsmonitor "$PWD/../.git/hooks/post-index-change"
        git config filter.any.smudge "$PWD/../.git/hooks/post-index-change"
        echo '* filter=any' > ../.git/info/attributes"#;
    succeed(contract, script);
    let state = || {
        let entries = walkdir::WalkDir::new(contract.join("../.git")).sort_by_file_name();
        let entries = entries.into_iter().map(Result::unwrap);
        Vec::from_iter(
            entries.map(|it| (it.metadata().unwrap().modified().unwrap(), it.into_path())),
        )
    };
    let before = state();
    assert_eq!(run(contract, "diff --base main").0, 0);
    assert_eq!(state(), before);
}

#[test]
fn a_partial_clone_is_told_how_to_fetch_the_files() {
    // After this command, the clone lacks only the old accept file.
    let fetch_bindings = "git show origin/main:./bindings/index.d.ts";
    for (filter, setup, missing) in [
        ("blob:none", "", "bindings"),
        ("tree:0", "", "bindings"),
        ("blob:none", fetch_bindings, "accepted-changes.txt"),
    ] {
        let repository = Repository::new();
        let script = "git checkout -q main; echo '# Old.' > accepted-changes.txt; git add .
            git commit -qm accept; git checkout -qB topic; echo '# New.' > accepted-changes.txt";
        succeed(&repository.contract, script);
        break_contract(&repository.contract);
        let top = repository.temporary.path();
        let script = format!(
            r#"git -C repo commit -qam break; git -C repo config uploadpack.allowFilter true
            git clone -q --filter={filter} "file://$PWD/repo" clone"#
        );
        succeed(top, &script);
        let contract = top.join("clone/contract");
        succeed(&contract, setup);

        let arguments = WITH_ACCEPT_FILE.replace(" main", " origin/main");
        let (code, output) = run(&contract, &arguments);
        assert!(code == 2 && output.contains(&format!("{missing}' >/dev/null`")), "{output}");
        succeed(&contract, output.split('`').nth(1).unwrap());
        assert_eq!(run(&contract, &arguments).0, 1);
    }
}

const WITH_ACCEPT_FILE: &str = "diff --base main --accept accepted-changes.txt";

/// Runs the documented commands that append every blocking change to the accept file.
fn accept_changes(contract: &Path) {
    shell(contract, &documented("docs/ci.md", "accept.sh").replace("origin/main", "main"));
}

#[test]
fn a_line_from_the_base_commit_accepts_nothing_until_it_is_appended_again() {
    let repository = Repository::new();
    let contract = &repository.contract;
    let merge = "git add .; git commit -qm change; git branch -f main";
    break_contract(contract);
    accept_changes(contract);
    assert_eq!(run(contract, WITH_ACCEPT_FILE).0, 0);
    succeed(contract, merge);
    edit(&contract.join("bindings/index.d.ts"), "id: number", "id: string");
    succeed(contract, merge);

    break_contract(contract);
    // A new comment, line ending or position does not make the line new.
    edit(&contract.join("accepted-changes.txt"), "]\n", "] # Again.\r\n");
    let absolute = format!("diff --base main --accept {}/accepted-changes.txt", contract.display());
    for arguments in [WITH_ACCEPT_FILE, &absolute] {
        let (code, output) = run(contract, arguments);
        assert!(code == 1 && output.contains(".txt:1: this line was already in"), "{output}");
    }
    accept_changes(contract);
    let (code, output) = run(contract, WITH_ACCEPT_FILE);
    assert!(code == 0 && !output.contains(".txt:2:"), "{output}");
}

#[test]
fn lines_can_be_appended_to_a_file_without_a_final_newline() {
    for text in ["# The reason.", "stale [0000000000000000]"] {
        let repository = Repository::new();
        let file = repository.contract.join("accepted-changes.txt");
        fs::write(&file, text).unwrap();
        break_contract(&repository.contract);
        accept_changes(&repository.contract);
        assert_eq!(run(&repository.contract, WITH_ACCEPT_FILE).0, 0);
        assert!(fs::read_to_string(file).unwrap().starts_with(&format!("{text}\ntype-changed")));
    }
}

#[test]
fn a_conflict_marker_is_an_error_and_the_documented_attribute_prevents_it() {
    for (attributes, expected) in
        [(String::new(), 2), (documented("docs/ci.md", ".gitattributes"), 0)]
    {
        let repository = Repository::new();
        let contract = &repository.contract;
        fs::write(contract.join(".gitattributes"), attributes).unwrap();
        let script =
            "touch accepted-changes.txt; git add .; git commit -qm empty; git checkout -qB main
            echo a >> accepted-changes.txt; git commit -qam a; git checkout -q topic
            echo b >> accepted-changes.txt; git commit -qam b; git merge -qm merge main || true";
        succeed(contract, script);
        let (code, output) = run(contract, WITH_ACCEPT_FILE);
        assert_eq!(code, expected, "{output}");
        assert_eq!(output.contains(".txt:1: unresolved merge conflict"), expected == 2, "{output}");
    }
}

#[test]
fn the_branch_that_adds_the_directories_passes_once_that_is_accepted() {
    let root = folder(&[("bindings/index.d.ts", "export type A = 1"), ("schemas/A.json", "{}")]);
    let root = root.path();
    succeed(
        root,
        "git init -qb main; git commit -q --allow-empty -m first; git checkout -qb topic",
    );
    assert_eq!(run(root, "diff --base main").0, 2);
    accept_changes(root);
    assert_eq!(run(root, WITH_ACCEPT_FILE).0, 0);

    // CI compares a merge commit, whose merge base is a later one.
    succeed(root, "git commit -q --allow-empty -m later; git branch -f main");
    assert_eq!(run(root, WITH_ACCEPT_FILE).0, 0);
}

#[test]
fn an_error_in_the_old_side_names_the_commit_and_the_users_path() {
    let repository = Repository::new();
    let contract = &repository.contract;
    let script =
        "echo '{' >> bindings/index.d.ts; git commit -qam broken; git checkout -q main -- .";
    succeed(contract, script);
    let commit = succeed(contract, "git rev-parse HEAD");
    let (code, output) = run(contract, "diff --base HEAD");
    let start = format!("error: at commit {}: bindings/index.d.ts:", &commit[..12]);
    assert!(code == 2 && output.starts_with(&start), "{output}");
}

#[test]
fn a_branch_that_is_behind_is_not_blamed() {
    let repository = Repository::new();
    let contract = &repository.contract;
    repository.advance_main();
    let fork = succeed(contract, "git rev-parse topic");

    let (code, output) = run(contract, "diff --base main --exact");
    let heading = format!("Compared with {} (the merge base of HEAD and main).\n", &fork[..12]);
    assert!(code == 0 && output.starts_with(&heading), "{output}");
    let report = parse(&run(contract, "diff --base main --format json").1);
    assert_eq!(report["base"]["commit"], fork.trim());

    let (code, output) = run(contract, "diff --base main --no-merge-base");
    assert!(code == 1 && output.contains("[type-removed] NewWire"), "{output}");

    // Nor is it blamed while the merge that catches up is being committed.
    succeed(contract, "git merge -q --no-ff --no-commit main");
    assert_eq!(run(contract, "diff --base main --exact").0, 0);
    break_contract(contract);
    assert_eq!(run(contract, "diff --base main").0, 1);
}

#[test]
fn a_shallow_clone_is_told_how_to_fetch_the_merge_base() {
    let repository = Repository::new();
    repository.advance_main();
    let top = repository.temporary.path();
    succeed(top, r#"git clone -q --depth 1 --no-single-branch "file://$PWD/repo" clone"#);
    let contract = top.join("clone/contract");

    let (code, output) = run(&contract, "diff --base origin/main");
    assert!(code == 2 && output.contains("`git fetch --unshallow`"), "{output}");
    succeed(&contract, "git fetch -q --unshallow");
    assert_eq!(run(&contract, "diff --base origin/main").0, 0);
}

#[test]
fn a_clone_of_one_branch_is_told_how_to_fetch_the_other() {
    let repository = Repository::new();
    let top = repository.temporary.path();
    succeed(top, r#"git clone -q --single-branch "file://$PWD/repo" clone"#);
    let contract = top.join("clone/contract");

    let (code, output) = run(&contract, "diff --base origin/main");
    assert_eq!(code, 2);
    succeed(&contract, output.split('`').nth(3).unwrap());
    assert_eq!(run(&contract, "diff --base origin/main").0, 0);
}

#[test]
fn a_tag_does_not_pass_for_the_branch_of_its_name() {
    let repository = Repository::new();
    let contract = &repository.contract;
    break_contract(contract);
    succeed(
        contract,
        "git commit -qam break; git tag main; git config core.warnAmbiguousRefs false",
    );
    let (code, output) = run(contract, "diff --base main");
    assert!(code == 2 && output.contains("is ambiguous"), "{output}");
    assert_eq!(run(contract, "diff --base refs/heads/main").0, 1);
}

#[test]
fn a_folder_on_one_side_only_is_never_skipped() {
    let repository = Repository::new();
    let contract = &repository.contract;
    succeed(contract, "mkdir schemas; echo '{}' > schemas/a.json; echo schemas > .gitignore");
    for format in ["text", "json", "github"] {
        let (code, output) = run(contract, &format!("diff --base main --format {format}"));
        assert!(code == 2 && output.contains("schemas/"), "{output}");
    }
    assert_eq!(run(contract, "diff --base main --folder bindings").0, 0);
    break_contract(contract);
    assert_eq!(run(contract, "diff --base main").0, 1);

    fs::remove_dir_all(contract.join("bindings")).unwrap();
    let (code, output) = run(contract, "diff --base main");
    assert!(code == 2 && output.contains("bindings"), "{output}");
}

#[test]
fn annotations_name_files_from_the_repositorys_root() {
    let repository = Repository::new();
    let contract = &repository.contract;
    succeed(contract, "cp bindings/index.d.ts old.d.ts");
    break_contract(contract);
    for arguments in ["--base main", "old.d.ts ../contract/bindings", r#"old.d.ts "$PWD/bindings""#]
    {
        let output = shell(contract, &format!("egoz-contracts diff {arguments} --format github")).1;
        assert!(
            output.starts_with("::error file=contract/bindings/index.d.ts,line=2,"),
            "{output}"
        );
    }

    fs::rename(contract.join("bindings/index.d.ts"), contract.join("bindings/other.d.ts")).unwrap();
    edit(&contract.join("bindings/other.d.ts"), "NoteWire", "OtherWire");
    let output = run(contract, "diff --base main --format github").1;
    assert!(output.starts_with("::error file=contract/bindings/index.d.ts,line=1,"), "{output}");

    let script =
        "rm -rf ../.git; GITHUB_WORKSPACE=.. egoz-contracts diff old.d.ts bindings --format github";
    let output = shell(contract, script).1;
    assert!(output.starts_with("::error file=contract/old.d.ts,line=1,"), "{output}");
}

#[test]
fn a_hook_finds_the_subfolder_that_it_runs_in() {
    let repository = Repository::new();
    let top = repository.temporary.path();
    // The top folder has a contract too, which is the one that git would offer.
    let script = "cp -r contract/bindings .
        sed -i.old s/string/number/ bindings/index.d.ts
        git add bindings; git commit -qm decoy
        printf '#!/bin/sh\\ncd contract && egoz-contracts diff --base HEAD\\n' > .git/hooks/pre-commit
        chmod +x .git/hooks/pre-commit
        git worktree add -q ../linked";
    succeed(&top.join("repo"), script);
    let linked = top.join("linked");
    succeed(&linked, "git commit -q --allow-empty -m harmless");

    break_contract(&linked.join("contract"));
    for git in ["git", "git --work-tree=."] {
        let (code, output) = shell(&linked, &format!("{git} commit -qam breaks"));
        assert!(code == 1 && output.contains("[type-changed] NoteWire.id"), "{output}");
    }
}

#[test]
#[ignore = "slow"]
fn the_documented_hook_and_workflow_stop_a_break_and_pass_the_rest() {
    let top = folder(&[("pre-commit", &documented("docs/ci.md", "pre-commit"))]);
    let script = "git init -qb main origin; cd origin; egoz-contracts generate
        git add .; git commit -qm first; cd ..
        git clone -q origin clone; install pre-commit clone/.git/hooks";
    succeed(top.path(), script);
    let clone = top.path().join("clone");
    let workflow = documented("docs/ci.md", "contract.yml");
    let steps = workflow.lines().filter_map(|line| line.trim().strip_prefix("run: "));
    let steps =
        String::from_iter(steps.filter(|step| *step != "|").map(|step| format!("{step}\n")));
    let steps = format!("export GITHUB_BASE_REF=main\n{steps}");
    assert!(succeed(&clone, &steps).contains("No changes"));
    succeed(&clone, "git commit -q --allow-empty -m harmless");

    // With a type more on the default branch, today's files remove one.
    let origin = top.path().join("origin");
    succeed(
        &origin,
        "echo 'export type MadeUp = 1;' >> bindings/index.d.ts; git commit -qam older",
    );
    succeed(&clone, "git fetch -q; git reset -q --hard origin/main");
    let (code, output) = shell(&clone, "git commit -q --allow-empty -m drifted");
    assert!(code == 1 && output.contains("changed: bindings/index.d.ts"), "{output}");
    succeed(&clone, "egoz-contracts generate");
    let checks = [&steps, "git commit -qam breaks"];
    for script in checks {
        let (code, output) = shell(&clone, script);
        assert!(code == 1 && output.contains("breaking[type-removed] MadeUp"), "{output}");
    }

    shell(&clone, &documented("docs/ci.md", "accept.sh"));
    for script in checks {
        assert!(succeed(&clone, script).contains("accepted[type-removed] MadeUp"));
    }
}
