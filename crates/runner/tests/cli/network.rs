//! HTTPS and proxies, all on loopback.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::support::Sandbox;
use crate::support::mock::{Mock, TOKEN};

/// A workspace without proxies, and a mock whose certificate is in `mock.pem` but is not trusted.
fn with_https_mock() -> (Sandbox, Mock) {
    let mut sandbox = Sandbox::workspace();
    sandbox.unset("CARGO_TARGET_DIR");
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        sandbox.unset(name).unset(&name.to_lowercase());
    }
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    sandbox.write("mock.pem", identity.cert.pem());
    let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "the runner itself is built with ring")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], key);
    let config = Arc::new(config.unwrap());
    let mock = Mock::serve_through(&mut sandbox, "https", move |stream| {
        StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream)
    });
    (sandbox, mock)
}

/// Starts a proxy that leads only to `target`. It reports what each client asked for.
fn proxy(
    target: SocketAddr,
    greet: fn(&mut TcpStream) -> String,
) -> (SocketAddr, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let (report, asked) = mpsc::channel();
    let relay = |mut from: TcpStream, mut to: TcpStream| {
        thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)))
    };
    thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            report.send(greet(&mut client)).unwrap();
            let server = TcpStream::connect(target).unwrap();
            relay(client.try_clone().unwrap(), server.try_clone().unwrap());
            relay(server, client);
        }
    });
    (address, asked)
}

fn take<const N: usize>(client: &mut TcpStream) -> [u8; N] {
    let mut bytes = [0; N];
    client.read_exact(&mut bytes).unwrap();
    bytes
}

fn greet_as_http(client: &mut TcpStream) -> String {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(take::<1>(client)[0].into());
    }
    assert!(!head.contains(TOKEN));
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
    head.split(' ').nth(1).unwrap().into()
}

fn greet_as_socks(client: &mut TcpStream) -> String {
    // Version 5, offering one method: no authentication.
    assert_eq!(take(client), [5, 1, 0]);
    client.write_all(&[5, 0]).unwrap();
    // A request to connect to an IPv4 address.
    assert_eq!(take(client), [5, 1, 0, 1]);
    let target = SocketAddr::from((take::<4>(client), u16::from_be_bytes(take(client))));
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    target.to_string()
}

#[test]
fn proxies_are_used_and_an_unknown_certificate_gets_no_token() {
    let (mut sandbox, mock) = with_https_mock();
    let (http, asked_http) = proxy(mock.address(), greet_as_http);
    let (socks, asked_socks) = proxy(mock.address(), greet_as_socks);
    sandbox.set("HTTPS_PROXY", format!("http://{http}"));
    sandbox.aoc("input").code(4).err("certificate");
    sandbox.set("ALL_PROXY", format!("socks5://{socks}"));
    sandbox.aoc("input").code(4).err("certificate");
    sandbox.set("NO_PROXY", "127.0.0.1");
    sandbox.aoc("input").code(4).err("certificate");
    sandbox.set("ALL_PROXY", "gopher://127.0.0.1:1");
    sandbox
        .aoc("input")
        .code(2)
        .err("ALL_PROXY does not hold a proxy");
    for asked in [asked_http, asked_socks] {
        assert_eq!(
            Vec::from_iter(asked.try_iter()),
            [mock.address().to_string()]
        );
    }
    assert!(mock.requests().is_empty());
}

#[test]
#[cfg_attr(
    any(windows, target_os = "macos"),
    ignore = "this system's trusted roots cannot be set for one process"
)]
fn a_root_that_the_system_trusts_is_trusted_directly_and_through_proxies() {
    let (mut sandbox, mock) = with_https_mock();
    let roots = sandbox.root.join("mock.pem");
    sandbox.set("SSL_CERT_FILE", roots.display());
    mock.reply(200, "1\n");
    sandbox.aoc("input").code(0);
    assert_eq!(sandbox.read("inputs/2022/day01.txt"), "1\n");

    let (http, asked_http) = proxy(mock.address(), greet_as_http);
    sandbox.set("HTTPS_PROXY", format!("http://{http}"));
    mock.verdict("That's not the right answer.");
    sandbox.aoc("submit -p 1 5").code(1).out("5 is wrong");

    let (socks, asked_socks) = proxy(mock.address(), greet_as_socks);
    sandbox.set("ALL_PROXY", format!("socks5://{socks}"));
    mock.reply(200, "2\n");
    sandbox.aoc("input -d 2").code(0);
    assert_eq!(
        [asked_http, asked_socks].map(|asked| asked.try_iter().count()),
        [1, 1]
    );
    assert_eq!(mock.requests().len(), 3);
    assert!(mock.last_headers().contains(TOKEN));
}
