//! The tests, as one program so that they link once.

mod agreement;
mod bindings;
mod cli;
mod derives;
mod diff_base;
mod diff_reports;
mod drift;
mod endpoints;
mod gateway;
mod generate;
mod library;
mod migration;
mod openapi;
mod support;
mod validate;
mod validate_sse;
