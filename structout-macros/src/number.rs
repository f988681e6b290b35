//! Number literals in attributes.

use proc_macro2::TokenStream;
use syn::{Expr, ExprGroup, ExprLit, ExprParen, ExprUnary, Lit, UnOp};

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Whole(i128),
    Real(f64),
}

/// A literal means what it says, whatever its suffix and however large.
pub(crate) fn literal(tokens: &TokenStream) -> Option<Number> {
    value(&syn::parse2(tokens.clone()).ok()?)
}

fn value(expr: &Expr) -> Option<Number> {
    Some(match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(whole), .. }) => {
            Number::Whole(whole.base10_parse().ok()?)
        }
        Expr::Lit(ExprLit { lit: Lit::Float(real), .. }) => {
            Number::Real(real.base10_parse().ok().filter(|real: &f64| real.is_finite())?)
        }
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => match value(expr)? {
            Number::Whole(whole) => Number::Whole(whole.checked_neg()?),
            Number::Real(real) => Number::Real(-real),
        },
        Expr::Group(ExprGroup { expr, .. }) | Expr::Paren(ExprParen { expr, .. }) => value(expr)?,
        _ => return None,
    })
}
