"""What only a server keeps: its players, who has which seat, and backups."""
