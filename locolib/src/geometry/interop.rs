//! Conversions through [`mint`], which glam, nalgebra, cgmath and others convert from and into.

use super::{Point, Vector3};

macro_rules! through_mint {
    ($ours:ident $axes:tt, $($theirs:ty),*) => {
        $(through_mint!(@one $ours $axes, $theirs);)*
    };
    (@one $ours:ident { $($axis:ident),* }, $theirs:ty) => {
        impl From<$theirs> for $ours {
            fn from(point: $theirs) -> Self {
                Self { $($axis: point.$axis.into()),* }
            }
        }

        impl From<$ours> for $theirs {
            fn from(point: $ours) -> Self {
                Self { $($axis: point.$axis as _),* }
            }
        }
    };
}

through_mint!(Point { x, y }, mint::Point2<f32>, mint::Point2<f64>, mint::Vector2<f32>, mint::Vector2<f64>);
through_mint!(Vector3 { x, y, z }, mint::Point3<f32>, mint::Point3<f64>, mint::Vector3<f32>, mint::Vector3<f64>);

impl mint::IntoMint for Point {
    type MintType = mint::Point2<f64>;
}

impl mint::IntoMint for Vector3 {
    type MintType = mint::Vector3<f64>;
}
