//! Drives the real binary through throwaway projects. Nothing here needs the network.

mod attempts;
mod bench;
mod builds;
mod check;
mod credentials;
mod docs;
mod download;
mod evening;
mod failures;
mod freshness;
mod inputs;
mod layouts;
mod like_cargo;
mod line_ends;
mod network;
mod new;
mod night;
mod processes;
mod read;
mod readme;
mod run;
mod sharing;
#[cfg(unix)]
mod shells;
mod slips;
mod standings;
mod stored;
mod submit;
mod support;
mod threads;
mod unchecked;
mod watch;
mod writing;
