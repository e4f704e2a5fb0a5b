//! The session token. It has no `Display` or `Debug`, so it cannot slip into a message.

use std::env;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::store::text::{self, LineEnds};

pub const VARIABLE: &str = crate::base::process::TOKEN_VARIABLE;
/// A shorter token can only be for a mock.
const REAL_LENGTH: usize = 32;
const WHERE_FROM: &str = "log in to adventofcode.com, copy the value of its `session` cookie";

pub struct Token {
    secret: String,
    /// `None` if it came from the variable.
    file: Option<PathBuf>,
}

impl Token {
    pub fn find() -> Result<Option<Self>> {
        if let Some(pasted) = Self::from_variable() {
            return Self::checked(&pasted, None).map(Some);
        }
        let Some(path) = file().ok().filter(|path| path.exists()) else {
            return Ok(None);
        };
        restrict(&path);
        let settings = settings(&path)?;
        let pasted = settings
            .get("session")
            .and_then(toml::Value::as_str)
            .filter(|value| !value.trim().is_empty());
        pasted
            .map(|pasted| Self::checked(pasted, Some(path)))
            .transpose()
    }

    pub fn from_variable() -> Option<String> {
        env::var(VARIABLE)
            .ok()
            .filter(|value| !value.trim().is_empty())
    }

    /// Saves a token in cargo-aoc's file, keeping whatever else is there.
    pub fn store(pasted: &str) -> Result<Self> {
        let path = file()?;
        let secret = clean(pasted).ok_or_else(|| {
            Error::setup("that is not a token").hint(format!("{WHERE_FROM}, and paste only that"))
        })?;
        let mut settings = settings(&path).unwrap_or_default();
        let stored = settings.get("session").and_then(toml::Value::as_str);
        let stored = stored.and_then(clean);
        // A word or a number, as in `credentials add`, is no token. Other text will do for a mock,
        // but never replaces a real token.
        let is_word =
            is_all(&secret, u8::is_ascii_alphabetic) || is_all(&secret, u8::is_ascii_digit);
        if !is_real(&secret) && (is_word || stored.as_deref().is_some_and(is_real)) {
            let fate = stored.map_or("", |_| ", so the stored one stays");
            return Err(Error::setup(format!("that is not a token{fate}"))
                .hint("`cargo aoc credentials` shows the token, and `cargo aoc credentials -` asks for a new one"));
        }
        settings.insert("session".into(), secret.clone().into());
        files::replace_secret(&path, &settings.to_string())?;
        Ok(Self {
            secret,
            file: Some(path),
        })
    }

    fn checked(pasted: &str, file: Option<PathBuf>) -> Result<Self> {
        let token = Self {
            secret: clean(pasted).unwrap_or_default(),
            file,
        };
        if token.secret.is_empty() {
            return Err(
                Error::setup(format!("{} does not hold a token", token.source()))
                    .hint(token.renewal()),
            );
        }
        Ok(token)
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    /// Shows only the end, which tells two real tokens apart. They all start alike.
    pub fn masked(&self) -> String {
        let shown = if self.secret.len() >= REAL_LENGTH {
            4
        } else {
            0
        };
        format!("********{}", &self.secret[self.secret.len() - shown..])
    }

    /// Masks the token in text from outside, which might repeat our request.
    pub fn hide_in(&self, text: &str) -> String {
        // Hiding a stand-in such as "test" would only mangle ordinary words.
        if self.secret.len() < 8 {
            text.into()
        } else {
            text.replace(&self.secret, "********")
        }
    }

    pub fn source(&self) -> String {
        self.file
            .as_deref()
            .map_or(VARIABLE.into(), |path| path.display().to_string())
    }

    pub fn renewal(&self) -> String {
        match self.file {
            Some(_) => format!("to renew it, {WHERE_FROM}, and run `cargo aoc credentials -`"),
            None => format!(
                "to renew it, {WHERE_FROM}, and set {VARIABLE} to that (or unset it and run `cargo aoc credentials -`)"
            ),
        }
    }
}

fn is_all(text: &str, is_kind: fn(&u8) -> bool) -> bool {
    text.as_bytes().iter().all(is_kind)
}

fn is_real(token: &str) -> bool {
    token.len() >= REAL_LENGTH && is_all(token, u8::is_ascii_hexdigit)
}

/// Today's tokens have at least 64 hexadecimal digits, which is twice as many as the hashes that some
/// puzzles ask for. A path may hold such a name innocently.
pub fn looks_like_one(text: &str) -> bool {
    let is_token = |digits: &str| digits.len() >= 64 && digits.contains(char::is_alphabetic);
    !text.contains(['/', '\\']) && text.split(|c: char| !c.is_ascii_hexdigit()).any(is_token)
}

pub fn missing() -> Error {
    Error::setup("there is no token for the site").hint(format!(
        "{WHERE_FROM}, and run `cargo aoc credentials` (or set {VARIABLE})"
    ))
}

/// The token in what was pasted, which may bring `session=`, quotes and white space along.
fn clean(pasted: &str) -> Option<String> {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`‘’“”;".contains(c);
    let value = match pasted.split_once(['=', ':']) {
        Some((name, value))
            if name
                .trim_matches(is_wrapping)
                .eq_ignore_ascii_case("session") =>
        {
            value
        }
        _ => pasted,
    };
    let value = value.trim_matches(is_wrapping);
    (!value.is_empty()
        && value
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)))
    .then(|| value.into())
}

fn file() -> Result<PathBuf> {
    Ok(folder()?.join("credentials.toml"))
}

/// The folder for what belongs to the user rather than to a project. It is cargo-aoc's.
pub fn folder() -> Result<PathBuf> {
    let chosen = env::var_os("AOC_CONFIG_DIR").and_then(|folder| std::path::absolute(folder).ok());
    let folder = chosen.or_else(|| {
        Some(
            ProjectDirs::from("com.github", "gobanos", "cargo-aoc")?
                .config_dir()
                .into(),
        )
    });
    folder.ok_or_else(|| {
        Error::setup("there is no home folder to keep the token in").hint("set AOC_CONFIG_DIR")
    })
}

fn settings(path: &Path) -> Result<toml::Table> {
    // The parser's own message would quote the token's line.
    text::from_file(path, LineEnds::Lf)?.parse().map_err(|_| {
        Error::setup(format!("{} is not valid TOML", path.display()))
            .hint("`cargo aoc credentials -` writes it anew")
    })
}

/// Makes the file private, since cargo-aoc leaves it readable by all. If we may not change its
/// permissions, it is used as it is.
#[cfg_attr(not(unix), allow(unused_variables))]
fn restrict(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if path
            .metadata()
            .is_ok_and(|file| file.permissions().mode() & 0o077 != 0)
        {
            let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(0o600));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_forgiven_but_cannot_add_to_the_request() {
        for pasted in [
            "abc123",
            " abc123\r\n",
            "session=abc123;",
            "'session=abc123'",
            "session = \"abc123\"",
            "session:\"abc123\"",
        ] {
            assert_eq!(clean(pasted).as_deref(), Some("abc123"), "{pasted}");
        }
        for pasted in [
            "",
            "session=",
            "abc 123",
            "abc\r\nHost: x",
            "abc; other=1",
            "é",
        ] {
            assert_eq!(clean(pasted), None, "{pasted}");
        }
    }
}
