//! What a launcher says about its solver. `harness/launcher.rs` describes the form.

pub enum Message {
    Answer(Answer),
    /// Nanoseconds per call: the generator's samples, and the solver's.
    Samples([Vec<f64>; 2]),
    /// The error that the generator or the solver returned.
    Error(String),
    Panic(Panic),
}

pub struct Answer {
    pub text: String,
    /// Zero for a solver without a generator.
    pub generator_ns: u64,
    pub solver_ns: u64,
}

pub struct Panic {
    /// `FILE:LINE:COLUMN`. It is empty if the solver replaced the launcher's panic hook.
    pub place: String,
    pub message: String,
    /// It is empty unless the place is in the standard library.
    pub backtrace: String,
    /// The panic was a worker thread's, and fails the solver however that went on.
    pub is_on_other_thread: bool,
}

impl Message {
    /// `None` if the launcher ended without one.
    pub fn decode(contents: &str) -> Option<Self> {
        let (words, text) = contents.split_once('\n')?;
        let (kind, details) = words.split_once(' ').unwrap_or((words, ""));
        Some(match kind {
            "answer" => {
                let (generator_ns, solver_ns) = details.split_once(' ')?;
                Self::Answer(Answer {
                    text: text.into(),
                    generator_ns: generator_ns.parse().ok()?,
                    solver_ns: solver_ns.parse().ok()?,
                })
            }
            "samples" => {
                let (generator, solver) = text.split_once('\n')?;
                Self::Samples([numbers(generator)?, numbers(solver)?])
            }
            "error" => Self::Error(text.into()),
            "panic" | "worker-panic" => {
                let (message, backtrace) = text.rsplit_once('\0').unwrap_or((text, ""));
                Self::Panic(Panic {
                    place: details.into(),
                    message: message.into(),
                    backtrace: backtrace.into(),
                    is_on_other_thread: kind == "worker-panic",
                })
            }
            _ => return None,
        })
    }
}

fn numbers(line: &str) -> Option<Vec<f64>> {
    let words = line.split_whitespace();
    words.map(|word| word.parse().ok()).collect()
}
