//! The `romdelve` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}

/// It takes a tenth off a short command. Its huge pages are off, since they would add 7 MB.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
