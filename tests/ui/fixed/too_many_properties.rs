use serde::Deserialize;
use structout_core::LlmSchema;

macro_rules! grid {
    ($($column:ident)*; $($row:ident)*) => {
        #[derive(Deserialize, LlmSchema)]
        struct Cells { $($column: Option<u8>),* }

        #[derive(Deserialize, LlmSchema)]
        #[serde(tag = "row")]
        enum Grid { $($row(Cells)),* }
    };
}

grid! {
    c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10 c11 c12 c13 c14 c15 c16 c17 c18 c19 c20 c21 c22 c23 c24
    c25 c26 c27 c28 c29 c30 c31 c32 c33 c34 c35 c36 c37 c38 c39 c40 c41 c42 c43 c44 c45 c46 c47
    c48 c49 c50 c51 c52 c53 c54 c55 c56 c57 c58 c59 c60 c61 c62 c63 c64 c65 c66 c67 c68 c69;
    R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15 R16 R17 R18 R19 R20 R21 R22 R23 R24
    R25 R26 R27 R28 R29 R30 R31 R32 R33 R34
}

#[test]
fn works() {
    crate::reads::<Grid>(r#"{"value":{"row":"R1"}}"#);
}
