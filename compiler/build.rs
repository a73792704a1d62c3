//! Generates the parser, and the part of `abi` that comes from `runtime-asm/`.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros
)]

// The compiler's own reader of the headings, of which this needs only a part.
#[allow(dead_code)]
#[path = "asm/lexer.rs"]
mod asm;
#[allow(dead_code)]
#[path = "abi/catalogue.rs"]
mod catalogue;
#[allow(dead_code)]
#[path = "abi/signature.rs"]
mod signature;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use catalogue::{Catalogue, Contents};

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=runtime-asm");
    lalrpop::Configuration::new()
        .set_in_dir("compiler/syntax")
        .set_out_dir(&out)
        .emit_rerun_directives(true)
        .process()?;

    fs::write(out.join("abi.rs"), abi(&root.join("runtime-asm"))?)?;
    Ok(())
}

/// The text of the runtime, and a constant for each of its names.
fn abi(runtime: &Path) -> Result<String, Box<dyn Error>> {
    let mut paths = Vec::new();
    find_assembly(runtime, &mut paths)?;
    paths.sort();
    let mut code = String::from("const SOURCES: &[(&str, &str)] = &[\n");
    let mut sources = Vec::new();
    for path in &paths {
        let name = path.strip_prefix(runtime)?.to_string_lossy();
        let name = name.replace('\\', "/");
        writeln!(code, "    ({name:?}, include_str!({path:?})),")?;
        sources.push((&*name.leak(), &*fs::read_to_string(path)?.leak()));
    }
    code += "];\n";
    let catalogue = Catalogue::new(&sources);
    if !catalogue.faults.is_empty() {
        return Err(catalogue.faults.join("; ").into());
    }

    let mut modules = BTreeMap::<&str, BTreeSet<String>>::new();
    let mut add = |module, kind: &str, parameter: &str, name: &str| {
        let constant = name.to_uppercase();
        let line = format!("pub const {constant}: {kind}{parameter} = {kind}({name:?});\n");
        modules.entry(module).or_default().insert(line);
    };
    let mut names = BTreeSet::new();
    for (&name, &id) in &catalogue.owners {
        names.insert(name.to_owned());
        match catalogue.units[id].contents {
            Contents::Setting(_) => add("setting", "super::Setting", "", name),
            Contents::Buffer(_) => {
                let end = format!("{name}_end");
                add("symbol", "super::Symbol", "", name);
                add("symbol", "super::Symbol", "", &end);
                names.insert(end);
            }
            _ => add("symbol", "super::Symbol", "", name),
        }
    }
    for (name, signature) in &catalogue.routines {
        let count = format!("<{}>", signature.inputs.len());
        add("routine", "super::Routine", &count, name);
    }
    for point in catalogue.points.keys() {
        add("hook", "super::Hook", "", point);
    }
    for (module, lines) in modules {
        let lines = String::from_iter(lines);
        writeln!(code, "#[allow(dead_code)]\npub mod {module} {{\n{lines}}}")?;
    }
    writeln!(code, "const NAMES: &[&str] = &{:?};", Vec::from_iter(names))?;
    Ok(code)
}

fn find_assembly(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_assembly(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "s") {
            found.push(path);
        }
    }
    Ok(())
}
