use serde::Deserialize;
use structout_core::LlmSchema;

type Cube<T> = Vec<Vec<Vec<T>>>;

#[derive(Deserialize, LlmSchema)]
struct Cell {
    values: Cube<u8>,
}

#[derive(Deserialize, LlmSchema)]
struct Sheet {
    #[serde(flatten)]
    cell: Cell,
}

#[derive(Deserialize, LlmSchema)]
struct Book {
    sheets: Vec<Vec<Cube<Sheet>>>,
}

#[derive(Deserialize, LlmSchema)]
struct Library {
    #[serde(flatten)]
    shelf: Shelf,
}

#[derive(Deserialize, LlmSchema)]
struct Shelf {
    #[serde(flatten)]
    book: Book,
}

#[test]
fn works() {
    crate::reads::<Library>(r#"{"sheets":[]}"#);
}
