"""Why a step of a replay went as it did. It reads the record, and runs no rule."""
