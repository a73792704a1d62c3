//! What editors and scripts use: `ugb64 check`, `ugb64 fmt` and `ugb64 lsp`.

mod check;
mod client;
mod fmt;
mod lsp;
mod protocol;
