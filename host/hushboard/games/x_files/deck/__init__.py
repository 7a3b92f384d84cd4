"""Cards are data: their shapes, the vocabulary of their effects, and the file that holds them."""
