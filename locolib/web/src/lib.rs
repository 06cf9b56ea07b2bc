//! The classes of the npm package. Their comments become its TypeScript documentation.

mod generator;
mod level;
mod navigation;
mod project;
mod spawner;
mod stream;
mod tiles;
mod values;
mod walk;
