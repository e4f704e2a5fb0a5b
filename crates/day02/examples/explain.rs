//! Prints how each round of a guide scores: `cargo run -p day02 --example explain -- FILE`.

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use day02::game::{Reading, Round};
use itertools::Itertools;

fn main() -> ExitCode {
    let Ok(path) = env::args_os().skip(1).map(PathBuf::from).exactly_one() else {
        eprintln!("Usage: cargo run -p day02 --example explain -- FILE");
        return ExitCode::from(2);
    };
    let failure = match read(&path).map(|rounds| explain(&rounds)) {
        Err(error) => format!("{}: {error}", path.display()),
        // A reader such as `head` may stop early.
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => error.to_string(),
        Ok(_) => return ExitCode::SUCCESS,
    };
    eprintln!("error: {failure}");
    ExitCode::FAILURE
}

fn read(path: &Path) -> Result<Vec<Round>, Box<dyn Error>> {
    let bytes = fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(day02::rules::parse(&text)?)
}

fn explain(rounds: &[Round]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (first, second) = ("Part 1: the hint is our shape", "Part 2: it is the outcome");
    writeln!(out, "{:21} | {first:32} | {second}", "")?;
    let columns = "we show   outcome  points  total";
    writeln!(out, "round  opponent  hint | {columns} | {columns}")?;

    let mut totals = [(Reading::AsShape, 0), (Reading::AsOutcome, 0)];
    for (number, round) in (1u64..).zip(rounds) {
        let Round { opponent, hint } = *round;
        write!(
            out,
            "{number:5}  {:8}  {hint:?}   ",
            format!("{opponent:?}")
        )?;
        for (reading, total) in &mut totals {
            let shape = round.our_shape(*reading);
            let outcome = shape.against(opponent);
            let points = round.score(*reading);
            *total += points;
            let sum = format!("{}+{}={points}", shape as u8, outcome as u8);
            let (shape, outcome) = (format!("{shape:?}"), format!("{outcome:?}"));
            write!(out, " | {shape:8}  {outcome:7}  {sum:>6} {total:6}")?;
        }
        writeln!(out)?;
    }
    out.flush()
}
