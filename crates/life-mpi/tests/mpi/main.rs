//! Tests of the built `life-mpi`. They are one program, which is quicker to build than many.

mod common;
mod failures;
mod results;
mod resuming;
