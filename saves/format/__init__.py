"""The bytes of a save: TOML tables in sealed steps, and their migration."""
