"""The compiler: text to syntax tree to checked tree to IR. Private."""
