"""Pure questions about a battle. Rules, previews and bots all ask the same ones."""
