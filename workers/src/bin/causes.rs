//! The worker that reads text tables and runs `auto`.

fn main() {
    causeway_bridge::causes::main();
}
