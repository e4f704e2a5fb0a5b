//! `credentials`, and where the token may go.

use crate::support::mock::TOKEN;
use crate::support::{Output, Sandbox};

const CREDENTIALS: &str = "../config/credentials.toml";

#[test]
fn the_token_is_stored_privately_and_never_shown() {
    let mut sandbox = Sandbox::new();
    sandbox.aoc("credentials").code(2).err("there is no token");
    Output::of(
        sandbox
            .command("credentials")
            .arg(format!(" 'session={TOKEN}'\n")),
    )
    .code(0)
    .never(TOKEN);
    assert_eq!(
        sandbox.read(CREDENTIALS),
        format!("session = \"{TOKEN}\"\n")
    );
    sandbox
        .aoc("credentials")
        .code(0)
        .out("********beef from")
        .out("credentials.toml")
        .never(TOKEN);
    sandbox
        .aoc(&format!("credentials {TOKEN} {TOKEN}"))
        .code(2)
        .err("not a token")
        .never(TOKEN);

    sandbox.write(CREDENTIALS, format!("session = {TOKEN}"));
    sandbox
        .aoc("credentials")
        .code(2)
        .err("not valid TOML")
        .never(TOKEN);
    sandbox
        .aoc_with_stdin("credentials -", TOKEN)
        .code(0)
        .out("Stored");

    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = sandbox.root.join(CREDENTIALS);
        let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode(), 0o600);
        // As cargo-aoc leaves it.
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
        sandbox.aoc("credentials").code(0);
        assert_eq!(mode(), 0o600);
    }
    sandbox.set("AOC_SESSION", "short");
    sandbox
        .aoc("credentials")
        .out("Token ******** from AOC_SESSION");
}

#[test]
fn no_child_process_is_given_the_token() {
    let mut sandbox = Sandbox::workspace();
    sandbox.set("AOC_SESSION", TOKEN);
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn peek(_: &str) -> String { format!("{:?} {:?}", option_env!("AOC_SESSION"), std::env::var_os("AOC_SESSION")) }"#);
    sandbox.aoc("-e -v").out(": None None").never(TOKEN);
}

#[test]
fn a_guess_at_a_command_is_never_stored_as_the_token() {
    let sandbox = Sandbox::new();
    for word in ["add", "2022", "show"] {
        sandbox
            .aoc(&format!("credentials {word}"))
            .code(2)
            .err("not a token");
    }
    assert!(!sandbox.has(CREDENTIALS));

    sandbox.aoc(&format!("credentials {TOKEN}")).code(0);
    let stored = sandbox.read(CREDENTIALS);
    let (cut_short, file) = (&TOKEN[..20], "the-file-that-holds-my-session-cookie.txt");
    for word in ["add", "2022", "show", "day1", "sign-in", cut_short, file] {
        sandbox
            .aoc(&format!("credentials {word}"))
            .code(2)
            .err("the stored one stays");
        assert_eq!(sandbox.read(CREDENTIALS), stored);
    }
    sandbox
        .aoc(&format!("credentials {TOKEN}1234"))
        .code(0)
        .out("********1234");
}
