"""From a tab to its pupils, however they are laid out."""
