//! Drives the whole editor as a user would, with no display.

mod app;
mod clipboard;
mod document;
mod fields;
mod files;
mod fixture;
mod imports;
mod missions;
mod modules;
mod monkey;
mod preview;
mod recipes;
mod reworking;
mod rooms;
mod selections;
mod shapes;
mod solids;
mod streams;
mod studies;
