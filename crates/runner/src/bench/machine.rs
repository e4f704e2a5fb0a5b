//! Describing the computer and the compiler that figures come from.

use std::process::Command;
use std::{env, fs, thread};

use crate::base::{process, words};
use crate::project::Project;

/// Such as "Apple M2 (8 cores, macos)".
pub fn description() -> String {
    let cpu = cpu().unwrap_or(env::consts::ARCH.into());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!(
        "{cpu} ({}, {})",
        words::count(cores, "core"),
        env::consts::OS
    )
}

/// Such as "rustc 1.91.0". The project may choose a toolchain of its own.
pub fn compiler(project: &Project) -> String {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let version = first_line(rustc.arg("--version").current_dir(&project.root));
    let version = version.as_deref().and_then(|line| line.split(" (").next());
    version.unwrap_or("an unknown rustc").into()
}

fn cpu() -> Option<String> {
    match env::consts::OS {
        "macos" => first_line(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let field = |name: &str| {
                let mut fields = info.lines().filter_map(|line| line.split_once(':'));
                let (_, value) = fields.find(|(key, _)| key.trim() == name)?;
                Some(value.trim().to_string())
            };
            // Arm processors have only a number.
            field("model name").or_else(|| Some(format!("Arm part {}", field("CPU part")?)))
        }
    }
}

fn first_line(command: &mut Command) -> Option<String> {
    let text = String::from_utf8(process::output(command).ok()?.stdout).ok()?;
    text.lines().next().map(String::from)
}
