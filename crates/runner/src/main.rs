fn main() -> std::process::ExitCode {
    cargo_aoc_workspace::main(std::env::args_os().skip(1))
}
