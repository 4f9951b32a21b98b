//! The C library. cbindgen copies the comments of the public items into `include/life.h`, so they
//! are written for C programmers.

#![allow(unsafe_code, reason = "this is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "the header's first comment has the rules for all")]

// The header has the items in this order.
mod step;

mod simulation;

mod arguments;
mod settings;
mod status;
