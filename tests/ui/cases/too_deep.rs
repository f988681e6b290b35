use serde::Deserialize;
use structout_core::LlmSchema;

type Cube<T> = Vec<Vec<Vec<T>>>;

#[derive(Deserialize, LlmSchema)]
struct Cell {
    values: Cube<u8>,
}

#[derive(Deserialize, LlmSchema)]
struct Sheet {
    cell: Cell,
}

#[derive(Deserialize, LlmSchema)]
struct Book {
    sheets: Vec<Vec<Cube<Sheet>>>,
}

// Only `Book` is at fault.
#[derive(Deserialize, LlmSchema)]
struct Library {
    #[serde(flatten)]
    shelf: Shelf,
}

#[derive(Deserialize, LlmSchema)]
struct Shelf {
    book: Book,
}

fn main() {}
