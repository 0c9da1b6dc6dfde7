"""What Posse keeps on disk, as TOML: battles and settings."""
