//! The `weightsmith` command.

fn main() -> std::process::ExitCode {
    weightsmith::run_command_line()
}
