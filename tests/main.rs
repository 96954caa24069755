//! All the tests that use romdelve from outside. They are one program, so that it links once.

mod specimens;
mod support;

mod cli;
mod fuzz;
mod library;
mod project;
