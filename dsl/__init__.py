"""The compiler: text to syntax tree to checked tree to IR. Private."""

__version__ = "0.1.0"
