//! The standard library's numbers, strings and addresses.
#![allow(clippy::cast_possible_wrap, reason = "every type's minimum fits an `i64`")]

use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::PathBuf;

use crate::shape::{Def, Limit, Num};
use crate::text::Format;

const ONE: Num = Num::Whole(1);

shape!("()", () => Def::Null);
shape!("PhantomData", PhantomData<T>, for[T: ?Sized] => Def::Null);
shape!("bool", bool => Def::Bool);
shape!("f32", f32 => Def::Number { single: true });
shape!("f64", f64 => Def::Number { single: false });

macro_rules! integers {
    ($($ty:ty)* => $doc:literal, $non_zero:tt) => {
        $(
            shape!(stringify!($ty), $ty => Def::Integer { min: <$ty>::MIN as _, max: <$ty>::MAX as _ });
            shape!("NonZero", NonZero<$ty> => refined!($ty, $doc, $non_zero));
        )*
    };
}
integers!(u8 u16 u32 u64 usize => "", [Limit::Min(ONE)]);
integers!(i8 i16 i32 i64 isize => "Not zero.", []);

shape!("String", String => Def::Text);
shape!("PathBuf", PathBuf => Def::Text);
shape!("char", char => refined!(String, "", [Limit::MinLength(ONE), Limit::MaxLength(ONE)]));

shape!("Ipv4Addr", Ipv4Addr => refined!(String, "", [Limit::Format(Format::Ipv4)]));
shape!("Ipv6Addr", Ipv6Addr => refined!(String, "", [Limit::Format(Format::Ipv6)]));
shape!("IpAddr", IpAddr => refined!(String, "An IPv4 or IPv6 address.", []));
shape!("SocketAddr", SocketAddr => refined!(String, "IPv4:port or [IPv6]:port", []));
shape!("SocketAddrV4", SocketAddrV4 => refined!(String, "IPv4:port", []));
shape!("SocketAddrV6", SocketAddrV6 => refined!(String, "[IPv6]:port", []));
