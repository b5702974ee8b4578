//! Tries small edits to a source, through the search.
