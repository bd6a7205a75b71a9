mod error; mod span;
