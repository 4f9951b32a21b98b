//! The header is checked in, so that users need no tool. After a change to the interface, write it
//! again with `LIFE_WRITE_HEADER=1 cargo test -p life-c`.

use std::fs;

#[test]
fn the_header_is_what_cbindgen_makes() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    if std::env::var_os("LIFE_WRITE_HEADER").is_some() {
        fs::write("include/life.h", &header).unwrap();
    }
    assert!(fs::read("include/life.h").unwrap() == header, "include/life.h is out of date");
}
