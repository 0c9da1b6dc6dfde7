"""The reference pages and the JSON Schema, from the classes that packs are read into."""
