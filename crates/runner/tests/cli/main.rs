//! Drives the real binary through throwaway projects. Nothing here needs the network.

mod bench;
mod check;
mod docs;
mod download;
mod evening;
mod failures;
mod freshness;
mod inputs;
mod layouts;
mod new;
mod readme;
mod run;
mod submit;
mod support;
mod watch;
