"""The menus and pages."""
