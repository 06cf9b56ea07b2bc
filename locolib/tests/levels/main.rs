//! The level generator, through its public interface.

mod branches;
mod causes;
mod checker;
mod constraints;
mod determinism;
mod finding;
mod fixed_doors;
mod floors;
mod keeping;
mod kits;
mod locks;
mod loops;
mod outcomes;
mod properties;
mod props;
mod reworking;
mod rooms;
mod streams;
mod support;
mod validation;
mod weights;
