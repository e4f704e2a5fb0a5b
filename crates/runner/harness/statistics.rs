//! Hands samples to Criterion, which draws its HTML report from them.
//!
//! The runner builds this program for `bench --open` only, once per target folder. Keeping
//! Criterion out of the launchers means that it shares no lock file or profile with the user's
//! code, and that an edit never links it again.
//!
//! Its argument is a file whose lines hold, between tabs, a group, a name, and nanoseconds per
//! call. The output goes to `CRITERION_HOME`.

use std::time::Duration;
use std::{env, fs};

use criterion::measurement::{Measurement, ValueFormatter, WallTime};
use criterion::{AxisScale, Criterion, PlotConfiguration, PlottingBackend, SamplingMode};

/// Nanoseconds that were measured elsewhere. A `Duration` would round away their fraction.
struct Recorded;

impl Measurement for Recorded {
    type Intermediate = ();
    type Value = f64;

    fn start(&self) {}

    fn end(&self, (): ()) -> f64 {
        unreachable!("`iter_custom` supplies every value")
    }

    fn add(&self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn zero(&self) -> f64 {
        0.0
    }

    fn to_f64(&self, value: &f64) -> f64 {
        *value
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let samples = fs::read_to_string(env::args_os().nth(1).ok_or("no file of samples")?)?;
    let rows: Vec<Vec<&str>> = samples
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();

    let mut criterion = Criterion::default()
        .with_measurement(Recorded)
        .plotting_backend(PlottingBackend::Plotters)
        .warm_up_time(Duration::from_nanos(1))
        .measurement_time(Duration::from_nanos(1))
        .nresamples(1001);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let mut group = criterion.benchmark_group(rows[0][0]);
        // A generator can take a thousand times as long as its solver.
        group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
        for row in rows {
            let times: Vec<f64> = row[2..]
                .iter()
                .map(|time| time.parse())
                .collect::<Result<_, _>>()?;
            // Criterion's warm-up uses some of the samples. The cycle hands those out again.
            let mut cycle = times.iter().cycle();
            group
                .sampling_mode(SamplingMode::Flat)
                .sample_size(times.len());
            group.bench_function(row[1], |bencher| {
                bencher
                    .iter_custom(|calls| calls as f64 * cycle.next().expect("a cycle has no end"));
            });
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
