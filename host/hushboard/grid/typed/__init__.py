"""Reading a grid however its owner typed it. What could be read in two ways is asked about, never guessed.

`grid_text` runs the steps: `cells` cuts up the lines, `headings` takes away what is not squares, `outline`
settles the blanks, and `legend` gives the symbols their meanings.
"""
