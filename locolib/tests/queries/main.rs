//! Questions to a finished level, each held to an answer found by brute force.

mod conveniences;
mod minimap;
mod navigation;
mod rooms;
mod routes;
mod sight;
mod support;
