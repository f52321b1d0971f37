//! Speed beside peers.

fn main() {}
