"""The battle screen. It knows no rulebook: a `Presenter` says what to show and offer."""
