//! The checker's tests, as one program so that they link once.

mod accept;
mod cases;
mod limits;
mod mutation;
mod mutation_contract;
mod mutation_schema;
mod mutation_typescript;
mod operations;
mod property;
mod readers;
mod support;
mod verdicts;
mod witnesses;
