"""What Posse keeps on disk, as TOML: battles, campaigns and settings."""
