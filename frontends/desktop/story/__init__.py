"""The screens of the Durak story."""
