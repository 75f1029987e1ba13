"""The scanners: each bounds, lists and splits sets for the search, in a way of its own."""
