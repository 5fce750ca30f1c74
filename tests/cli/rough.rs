//! Awkward folders, outputs and names. Each gets a right result, or a clear error.

use std::process::Stdio;

use super::{DUEL, Workspace, items};

#[test]
#[cfg(unix)]
fn stray_files_pipes_and_loops_in_a_folder_are_passed_over_and_a_broken_link_is_named() {
    use std::os::unix::fs::symlink;
    let workspace = Workspace::new();
    workspace.write("notes.txt", "not a build");
    workspace.write("folder.toml/notes.txt", "");
    symlink(".", workspace.path("loop")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(workspace.path("pipe.toml"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(items(&workspace.json("check .")["builds"]).len(), 2);
    symlink("nowhere", workspace.path("broken.toml")).unwrap();
    workspace.refuses("check .", &["broken.toml", "cannot read"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_no_error_and_a_full_disk_is_one() {
    let (workspace, words) =
        (Workspace::new(), Vec::from_iter(DUEL.split(' ').chain(["--fights", "100"])));
    let run = |stdout: Stdio| {
        workspace.command(&words, &workspace.path("cache")).stdout(stdout).output().unwrap()
    };
    let closed = run(std::io::pipe().unwrap().1.into());
    assert_eq!((closed.status.code(), closed.stderr.len()), (Some(0), 0));
    let full = run(std::fs::File::create("/dev/full").unwrap().into());
    assert_eq!(full.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write to standard output"));
}

#[test]
fn without_a_terminal_there_is_no_colour() {
    let workspace = Workspace::new();
    workspace.write("bad.toml", "name = 3");
    for output in [
        workspace.run("check bad.toml"),
        workspace.run(&format!("{DUEL} --fights 100")),
        workspace.run("--help"),
    ] {
        assert!(!(output.stdout + &output.stderr).contains('\u{1b}'));
    }
}

#[test]
fn no_color_wins_where_there_would_be_colour() {
    let workspace = Workspace::new();
    let has_colour = |no_color: &str| {
        let mut help = workspace.command(&["--help"], &workspace.path("cache"));
        let output = help.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert_eq!([has_colour(""), has_colour("1")], [true, false]);
}

#[test]
fn names_that_are_japanese_or_like_paths_stay_in_their_folder_and_long_ones_are_refused() {
    let workspace = Workspace::new();
    for (name, file) in [("../../etc/x", "etc-x.toml"), ("空手家", "空手家.toml")] {
        workspace.ok(&format!("new {name} --style Judo"));
        assert_eq!(workspace.json(&format!("check {file}"))["builds"][0]["name"], name);
    }
    workspace.ok(&format!("new {} --style Judo", "空".repeat(120)));
    workspace.refuses(&format!("new {} --style Judo", "x".repeat(121)), &["longer than 120"]);
}

#[test]
fn bench_gives_one_signature_for_every_instruction_set_and_another_for_another_seed() {
    let workspace = Workspace::new();
    let signature = |line: &str| {
        let bench = workspace.json(&format!("bench {line} --fights 2000"));
        let timings = items(&bench["timings"]);
        assert!(
            timings
                .iter()
                .all(|it| it["signature"] == timings[0]["signature"] && it["fights"] == 2000)
        );
        timings[0]["signature"].clone()
    };
    assert_ne!(
        signature("karateka.toml judoka.toml"),
        signature("karateka.toml judoka.toml --seed 2")
    );
}

#[test]
fn bench_times_every_game_and_both_stages_of_the_ai() {
    let workspace = Workspace::new();
    let bench = workspace.json("bench --fights 2000 --threads 2");
    let of_files = workspace.json("bench karateka.toml judoka.toml --fights 2000");
    assert_eq!(bench["timings"][0]["signature"], of_files["timings"][0]["signature"]);
    let speeds = items(&bench["speeds"]);
    // Eight duels and the practice of two, each on one thread and on two.
    assert_eq!(speeds.len(), (8 + 2) * 2);
    for speed in speeds {
        let figure = |key: &str| speed[key].as_f64().unwrap();
        assert!(figure("decisions_per_second") > figure("fights_per_second"), "{speed}");
        assert!(speed["stage"] == "practice" || (0.05..=1.0).contains(&figure("busy_lanes")));
    }
}
