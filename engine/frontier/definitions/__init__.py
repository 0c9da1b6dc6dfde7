"""The kinds of content that a frontier pack can hold."""
