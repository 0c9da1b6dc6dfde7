"""The square board: cells, terrain, sight, paths, templates and map generation."""
