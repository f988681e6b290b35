//! `LlmSchema` for types that we do not own.
//!
//! Every impl is `do_not_recommend`, or rustc would list them under each missing one.

/// Gives `$ty` a shape. With generics, it applies wherever serde can read the type.
macro_rules! shape {
    ($name:expr, $ty:ty => $def:expr) => {
        #[diagnostic::do_not_recommend]
        impl $crate::LlmSchema for $ty {
            const SHAPE: $crate::shape::ShapeRef = shape!(@new $name, $def);
        }
    };
    ($name:expr, $ty:ty, for[$($generics:tt)*] => $def:expr) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::LlmSchema for $ty
        where
            Self: serde::de::DeserializeOwned + 'static,
        {
            const SHAPE: $crate::shape::ShapeRef = shape!(@new $name, $def);
        }
    };
    (@new $name:expr, $def:expr) => {
        $crate::shape::ShapeRef::new(&$crate::shape::Shape { name: $name, def: $def })
    };
}

/// The `Def` of a type that is a `$wire` within these limits, and whose `Deserialize` may still
/// refuse one.
macro_rules! refined {
    ($wire:ty, $doc:expr, [$($limit:expr),*] $(, $flag:expr)?) => {
        $crate::shape::Def::Refined($crate::shape::Field {
            name: "",
            doc: $doc,
            shape: <$wire as $crate::LlmSchema>::SHAPE,
            flags: 0 $(| $flag)?,
            attrs: &[
                $($crate::shape::Attr::Limit(0, $limit),)*
                $crate::shape::Attr::Check($crate::tape::Check::Conversion(
                    $crate::__private::converts::<Self>,
                )),
            ],
        })
    };
}

/// Gives `$ty` the shape of `$inner`, wherever serde can read it: `Rc` and `Arc` need its `rc`
/// feature.
macro_rules! same_as {
    ($inner:ty, for[$($generics:tt)*] $ty:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> LlmSchema for $ty
        where
            for<'de> Self: serde::Deserialize<'de> + 'static,
        {
            const SHAPE: ShapeRef = <$inner>::SHAPE;
        }
    };
}

mod containers;
mod foreign;
mod records;
mod refused;
mod scalars;
