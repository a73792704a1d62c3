//! Shows the program between passes, for `--emit after=PASS`.

use std::fmt::Display;

/// Every pass reports here.
#[derive(Debug, Default)]
pub struct Observer {
    pub wanted: Option<String>,
    /// The program as each run of the wanted pass left it.
    pub dumps: Vec<String>,
    /// Every pass that has run, once each.
    pub passes: Vec<&'static str>,
}

impl Observer {
    pub fn after(&mut self, pass: &'static str, program: &dyn Display) {
        if !self.passes.contains(&pass) {
            self.passes.push(pass);
        }
        if self.wanted.as_deref() == Some(pass) {
            self.dumps.push(program.to_string());
        }
    }
}
