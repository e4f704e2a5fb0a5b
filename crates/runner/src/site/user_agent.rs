//! The User-Agent header, in which the site asks for a contact.

/// Names this program, and its own repository or else the user's.
pub fn header(users_repository: Option<&str>) -> String {
    let name = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    let own = public_address(env!("CARGO_PKG_REPOSITORY"));
    match own.or_else(|| public_address(users_repository?)) {
        Some(address) => format!("{name} (+{address})"),
        None => name.into(),
    }
}

/// An address without its user name, password, query and fragment, any of which may be a secret.
/// Returns `None` if it is not clear where those end, or if the rest does not fit in a header.
fn public_address(address: &str) -> Option<String> {
    let address = address.trim();
    let (scheme, rest) = address.split_at(address.find("://").map_or(0, |at| at + "://".len()));
    let (login, place) = rest.rsplit_once('@').unwrap_or(("", rest));
    if scheme.contains(['@', '?', '#']) || login.contains(['/', '?', '#']) {
        return None;
    }
    let place = place
        .split(['?', '#'])
        .next()
        .filter(|place| !place.is_empty())?;
    let is_plain = |c: char| c.is_ascii_graphic() && !"()\\".contains(c);
    Some(format!("{scheme}{place}")).filter(|address| address.chars().all(is_plain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_loses_its_secrets_or_is_not_sent() {
        for (given, sent) in [
            ("https://git.invalid/a/b", "https://git.invalid/a/b"),
            ("https://me:se@cret@git.invalid/a", "https://git.invalid/a"),
            (
                "https://git.invalid/a?key=secret#more",
                "https://git.invalid/a",
            ),
            ("git@git.invalid:a/b.git", "git.invalid:a/b.git"),
        ] {
            assert_eq!(public_address(given).as_deref(), Some(sent));
        }
        for given in [
            "",
            "https://me:se/cret@git.invalid/a",
            "https://me:se#cret@git.invalid/a",
            "https://git.invalid/a?mail=a@b&key=secret",
            "me:secret@git.invalid/a?from=https://b",
            "https://git.invalid/a\r\nHost: b",
            "https://git.invalid/été",
        ] {
            assert_eq!(public_address(given), None, "{given}");
        }
    }
}
