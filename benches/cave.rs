//! The cave's engines, for comparing one commit with another. See docs/performance.md.

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine, Survey, Visit};

fn cave(criterion: &mut Criterion) {
    // The demo's floor layout is its own, so only the emulated engine runs it.
    let (name, game, engines) = match std::env::var_os("ROMDELVE_INPUTS") {
        Some(folder) => {
            ("retail", Lufia2::open(Path::new(&folder).join("lufia2.sfc")), &[Engine::Emulated, Engine::Native][..])
        }
        None => ("demo", Lufia2::demo(), &[Engine::Emulated][..]),
    };
    let (game, visit) = (game.unwrap(), Visit::new(30));
    let mut group = criterion.benchmark_group(name);
    for &engine in engines {
        let cave = Cave::new(&game).with_engine(engine);
        let mut generator = cave.seed(150).unwrap();
        group.throughput(Throughput::Elements(1));
        group.bench_function(format!("{engine}/whole floor"), |bencher| {
            bencher.iter(|| cave.floor(&mut generator, black_box(&visit)).unwrap())
        });
        let cases = if engine == Engine::Native { 30_000 } else { 500 };
        group.throughput(Throughput::Elements(cases)).sample_size(20);
        for threads in [1, 2] {
            group.bench_function(format!("{engine}/layouts on {threads} thread(s)"), |bencher| {
                bencher.iter(|| cave.stats(&visit, Survey::of_seeds(&[150], 1..=cases).with_threads(threads)).unwrap())
            });
        }
    }
}

criterion_group!(benches, cave);
criterion_main!(benches);
