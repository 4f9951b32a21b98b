//! Tests of the built `life-mpi`. They are one test binary, which is quicker to build than many.

mod common;
mod failures;
mod results;
mod resuming;
