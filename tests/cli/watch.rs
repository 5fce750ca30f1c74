//! `--watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::{DUEL, Workspace};

/// A command that is being watched. It is stopped even if the test fails.
struct Watcher {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Watcher {
    fn start(workspace: &Workspace, line: &str) -> Watcher {
        let mut command = workspace
            .command(&Vec::from_iter(line.split(' ').chain(["--watch"])), &workspace.path("cache"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, (sender, lines)) =
            (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Watcher { child, lines }
    }

    /// What the next run says on standard error. The timeout only keeps a fault from hanging the tests.
    fn next_run(&self) -> String {
        let lines =
            std::iter::repeat_with(|| self.lines.recv_timeout(Duration::from_secs(300)).unwrap());
        Vec::from_iter(lines.take_while(|line| !line.starts_with("Waiting"))).join("\n")
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_saved_file_is_played_again_and_a_fault_in_it_does_not_end_the_watch() {
    for command in [DUEL, "tournament karateka.toml judoka.toml"] {
        let workspace = Workspace::new();
        workspace.write("rules.toml", "");
        let watcher =
            Watcher::start(&workspace, &format!("{command} --rules rules.toml --fights 4000"));
        assert!(!watcher.next_run().contains("last run"));
        workspace.write("rules.toml", "maneuvers.slam.ap = 'many'");
        assert!(watcher.next_run().contains("rules.toml:1"));
        workspace.write("rules.toml", "maneuvers.slam.ap = 90");
        assert!(watcher.next_run().contains("The score has moved"));
    }
}

#[test]
fn a_watched_check_names_the_figures_that_changed() {
    let workspace = Workspace::new();
    let watcher = Watcher::start(&workspace, "check judoka.toml");
    watcher.next_run();
    workspace.edit("judoka.toml", "judoka.toml", &[("stamina = 7", "stamina = 6")]);
    assert!(watcher.next_run().contains("Judoka.stats.health: 28 → 24"));
}
