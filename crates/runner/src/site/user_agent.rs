//! The User-Agent header, in which the site asks for a contact.

/// Names this program and the user's repository.
pub fn header(repository: Option<&str>) -> String {
    let name = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    match repository.filter(|address| is_plain(address)) {
        Some(address) => format!("{name} (+{address})"),
        None => name.into(),
    }
}

/// Whether an address fits in a header and has no login, query or fragment, which may be a secret.
fn is_plain(address: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || ":/.-_~".contains(c);
    !address.is_empty() && address.chars().all(is_allowed)
}

#[test]
fn an_address_that_may_hold_a_secret_is_not_sent() {
    assert!(is_plain("https://git.invalid/a/b"));
    for address in [
        "",
        "https://me:secret@git.invalid/a",
        "https://git.invalid/a?key=secret",
        "https://git.invalid/a#secret",
        "https://git.invalid/a\r\nHost: b",
        "https://git.invalid/été",
    ] {
        assert!(!is_plain(address), "{address}");
    }
}
