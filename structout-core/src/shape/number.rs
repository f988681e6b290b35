//! A number in an attribute, whatever its Rust type.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Num {
    Whole(i128),
    Real(f64),
}

/// The types that a constant in an attribute can have.
#[diagnostic::on_unimplemented(
    message = "a bound must be an integer or a float, not `{Self}`",
    label = "not a number"
)]
pub trait Numeric: Copy {
    /// `Self`.
    type Same;
    /// The size of the type if it is a float.
    const FLOAT_BITS: Option<u8>;
}

macro_rules! numeric {
    ($bits:expr => $($ty:ty)*) => {
        $(
            #[diagnostic::do_not_recommend]
            impl Numeric for $ty {
                type Same = Self;
                const FLOAT_BITS: Option<u8> = $bits;
            }
        )*
    };
}
numeric!(None => u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);
numeric!(Some(32) => f32);
numeric!(Some(64) => f64);

#[allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, clippy::float_cmp)]
impl Num {
    /// Given the same value twice, returns it. For what is no number the result has no type, so
    /// rustc does not go on to complain of casting it.
    pub const fn checked<T: Numeric>(_: T, same: T::Same) -> T::Same {
        same
    }

    /// Const code cannot convert through a trait, so the caller casts the constant both ways.
    pub const fn of<T: Numeric>(_: T, whole: i128, real: f64) -> Self {
        match T::FLOAT_BITS {
            None => Self::Whole(whole),
            Some(32) => Self::Real(Self::shortest_decimal(real as f32)),
            Some(_) => Self::Real(real),
        }
    }

    pub(crate) const fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub(crate) const fn floor(self) -> i128 {
        match self {
            Self::Whole(whole) => whole,
            Self::Real(real) if real as i128 as f64 > real => (real as i128).saturating_sub(1),
            Self::Real(real) => real as i128,
        }
    }

    pub(crate) const fn ceil(self) -> i128 {
        if self.is_whole() { self.floor() } else { self.floor().saturating_add(1) }
    }

    pub(crate) const fn is_whole(self) -> bool {
        self.floor() as f64 == self.real()
    }

    /// The decimal that `single` was written as: 0.1, where a cast gives 0.10000000149.
    const fn shortest_decimal(single: f32) -> f64 {
        let exact = single as f64;
        let mut places: i32 = -38;
        while single.is_finite() && places <= 54 {
            let scale = Self::power_of_ten(places.unsigned_abs());
            let scaled = if places < 0 { exact / scale } else { exact * scale };
            let digits = Self::Real(scaled + 0.5).floor() as f64;
            let decimal = if places < 0 { digits * scale } else { digits / scale };
            if decimal as f32 == single {
                return decimal;
            }
            places += 1;
        }
        exact
    }

    const fn power_of_ten(exponent: u32) -> f64 {
        match 10_u128.checked_pow(exponent) {
            Some(power) => power as f64,
            None => 1e38 * Self::power_of_ten(exponent - 38),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Num;

    #[test]
    fn an_f32_means_the_decimal_that_it_prints_as() {
        for single in [0.1_f32, -0.3, 0.0, 1.0, 99.99, 1e-7, 123_456.79, 16_777_216.0, 2.5e10] {
            let printed = single.to_string().parse().unwrap();
            assert_eq!(Num::of(single, 0, single.into()), Num::Real(printed));
        }
    }
}
