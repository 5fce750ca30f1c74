fn main() -> std::process::ExitCode {
    randori::run(std::env::args_os())
}
