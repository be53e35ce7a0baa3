"""Fuzzing of everything that reads a stranger's input.

A target is a module of this package that imports no atheris, and has

- `seeds()`, which gives good inputs as bytes;
- `check(data)`, which raises only on a fault;
- optionally `WORDS`, strings that are worth putting into an input;
- optionally `mutate(data, rng)`, which changes an input and keeps its structure, or else gives None.

`python -m tools.fuzz TARGET` explores one with atheris. The tests give it `mutation.cases`, the same each time.
"""
