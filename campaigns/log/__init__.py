"""History in words: for screen, paper, download, chat and reading aloud."""
