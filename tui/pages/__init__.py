"""Pages that any rulebook can use: menus, readers, the title and the settings."""
