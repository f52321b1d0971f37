//! Tells cargo of the folders that are built in, and the code of whether it is optimised.

fn main() {
    // The compiler knows only of the files that they held, and would miss a new one.
    for folder in ["configs", "weights", "src/web/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
