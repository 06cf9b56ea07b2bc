//! The titles of the tabs that an inspector or a second view leads to.

pub const RECIPE: &str = "Recipe";
pub const ARENA: &str = "Arena";
pub const TABLE: &str = "Table";
pub const BALANCE: &str = "Balance";
