//! Minimises a board-shaped artefact into a corpus entry: `to_corpus TARGET ARTEFACT STEM`
//! writes `STEM.in` and `STEM.toml`.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [target, artefact, stem] = &arguments[..] else {
        return Err("usage: to_corpus TARGET ARTEFACT STEM".into());
    };
    let (input, toml) = gridfuzz::internals::corpus_entry(target, &fs::read(artefact)?)
        .ok_or("the artefact is not a board on which a solver gives a mismatch")?;
    fs::write(format!("{stem}.in"), &input)?;
    fs::write(format!("{stem}.toml"), toml)?;
    print!("{stem}.in:\n{input}");
    Ok(())
}
