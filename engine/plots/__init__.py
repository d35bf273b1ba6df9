"""What a panel needs of any plot: its extent, its dots and their colours."""
