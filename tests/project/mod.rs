//! The project itself: its manual, the shape of its source, and what it packages.

#[cfg(unix)]
mod docs;
mod layers;
mod packaging;
