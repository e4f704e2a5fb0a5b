//! Drives the real binary through throwaway projects. Nothing here needs the network.

mod attempts;
mod bench;
mod builds;
mod check;
mod credentials;
mod docs;
mod download;
mod evening;
mod examples;
mod failures;
mod freshness;
mod hard_night;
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
#[cfg(unix)]
mod terminals;
mod threads;
mod toolchains;
mod unchecked;
mod values;
mod watch;
mod which_day;
mod writing;
