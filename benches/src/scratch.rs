//! A throwaway workspace of users' crates, for what only cargo can measure.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

pub const HOME: &str = env!("CARGO_MANIFEST_DIR");

pub const SERDE: &str = "serde = { version = '1', features = ['derive'] }\nserde_json = '1'\n";
pub const PEERS: &str =
    "schemars = '1'\ngarde = { version = '0.23', features = ['derive', 'pattern'] }\n";

/// The line of a manifest that depends on one of our crates.
pub fn ours(name: &str) -> String {
    format!("{name} = {{ path = '{HOME}/../{name}' }}\n")
}

pub struct Scratch(TempDir);

impl Scratch {
    /// It starts from this package's lock file, so that the versions are those of the other rows.
    pub fn new() -> Result<Self> {
        let root = TempDir::new()?;
        let manifest = "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n";
        fs::write(root.path().join("Cargo.toml"), manifest)?;
        fs::copy(Path::new(HOME).join("Cargo.lock"), root.path().join("Cargo.lock"))?;
        Ok(Self(root))
    }

    /// Adds a program, or writes it again.
    pub fn write(&self, name: &str, dependencies: &str, source: &str) -> Result<()> {
        let folder = self.0.path().join("crates").join(name);
        fs::create_dir_all(folder.join("src"))?;
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n");
        fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\n{dependencies}"))?;
        Ok(fs::write(folder.join("src/main.rs"), source)?)
    }

    /// Runs cargo on one program, with no incremental cache to answer from.
    pub fn cargo(&self, name: &str, arguments: &[&str]) -> Result<String> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).args(["--package", name]).current_dir(self.0.path());
        output(cargo.env("CARGO_INCREMENTAL", "0"))
    }
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
