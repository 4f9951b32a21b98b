//! Tests of the built `life`. They form one test binary, which is quicker to build than many.

mod adapters;
mod arranging;
mod b0;
mod bad_input;
mod bench;
mod census;
mod checkpoint;
mod common;
mod failed_output;
mod huge;
mod identify;
mod info;
mod interrupt;
mod memory;
mod output;
mod overwriting;
mod peers;
mod pictures;
mod play;
mod rules;
mod run;
mod stats;
mod terminal;
mod until;
mod usability;
mod verify;
