//! Hashes the program's own source, so that results of one version are never taken for another's.

use std::error::Error;

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = Xxh3::new();
    for root in ["src", "rules", "Cargo.lock"] {
        // Cargo leaves the lock file out of some vendored copies.
        if !std::fs::exists(root)? {
            continue;
        }
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            let ending = entry.path().extension();
            if ending.is_some_and(|it| it == "rs" || it == "toml" || it == "lock") {
                // Without what differs between checkouts: separators and line ends.
                let mut bytes = std::fs::read(entry.path())?;
                bytes.retain(|&byte| byte != b'\r');
                hasher.update(entry.file_name().as_encoded_bytes());
                hasher.update(&bytes);
            }
        }
    }
    println!("cargo::rustc-env=RANDORI_SOURCE={:032x}", hasher.digest128());
    Ok(())
}
