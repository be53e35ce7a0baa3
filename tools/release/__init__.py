"""Tries the last commit as a stranger would: installed in a clean environment, and run from another folder."""
