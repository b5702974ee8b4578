//! gridfuzz replaces and deletes only files that it wrote.
