//! Completions, in each shell that this machine has, beside Cargo's own completion.

use crate::support::surroundings::lacks;
use crate::support::terminal::Terminal;
use crate::support::{Output, Sandbox};

/// Saves the shell's script as `script`, or returns `None` if the shell is not installed.
fn sandbox_for(shell: &str) -> Option<Sandbox> {
    if lacks(shell) {
        return None;
    }
    let mut sandbox = Sandbox::new();
    let script = sandbox.aoc(&format!("completions {shell}")).code(0).stdout;
    sandbox.write("script", script);
    sandbox.write("my puzzle.txt", "");
    // Shells keep their history and caches in these folders.
    let own = sandbox.root.display().to_string();
    sandbox.set("HISTFILE", "/dev/null");
    sandbox
        .set("XDG_CONFIG_HOME", &own)
        .set("XDG_DATA_HOME", &own);
    Some(sandbox)
}

/// What is typed before Tab, and what Tab adds. The last line is for Cargo's own completion.
const LINES: [(&str, &str); 6] = [
    ("cargo-aoc check --acc", "ept"),
    ("cargo aoc leaderb", "oard"),
    ("cargo aoc check --acc", "ept"),
    ("cargo aoc -d 2 --vari", "ant"),
    ("cargo aoc -i my", " puzzle.txt"),
    ("cargo build --rele", "ase"),
];

/// Types each line into an interactive shell that has run `setup`, and presses Tab.
fn press_tab(sandbox: &Sandbox, shell: &str, args: &str, setup: &str) {
    sandbox.write("setup", setup);
    let mut terminal = Terminal::start(sandbox.program(shell, args));
    terminal.press("PS1=$((6 * 7))'> '; source ./setup\n");
    for (typed, added) in LINES {
        // Ctrl-A goes to the start of the line, which is then printed instead of run.
        terminal.until("42> ");
        terminal.press(&format!("{typed}\t\x01printf '%s,' \n"));
        let expected = format!("{}{added},", typed.replace(' ', ","));
        terminal.until(&expected);
    }
}

#[test]
fn bash_completes_both_spellings() {
    let Some(sandbox) = sandbox_for("bash") else {
        return;
    };
    // Cargo's script needs the bash-completion package, so a small one stands in for it. Ours is
    // read twice, as it is when a user reloads .bashrc.
    let setup = "
        _cargo() { COMPREPLY=($(compgen -W --release -- \"$2\")); }
        complete -F _cargo cargo
        source ./script
        source ./script";
    press_tab(&sandbox, "bash", "--norc", setup);
}

#[test]
fn zsh_completes_both_spellings() {
    let Some(sandbox) = sandbox_for("zsh") else {
        return;
    };
    sandbox.write("functions/_cargo-aoc", sandbox.read("script"));
    let setup = "
        bindkey -e
        fpath=($PWD/functions $(rustc --print sysroot)/share/zsh/site-functions $fpath)
        autoload compinit && compinit -u -D";
    press_tab(&sandbox, "zsh", "-f", setup);
}

#[test]
fn fish_completes_both_spellings() {
    let Some(sandbox) = sandbox_for("fish") else {
        return;
    };
    sandbox.write("fish/conf.d/cargo-aoc.fish", sandbox.read("script"));
    for (typed, added) in LINES {
        let word = typed.rsplit(' ').next().unwrap();
        Output::of(
            sandbox
                .program("fish", "-c")
                .arg(format!("complete -C '{typed}'")),
        )
        .code(0)
        .out(&format!("{word}{added}"));
    }
}
