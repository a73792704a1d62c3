' TEXT prints at a column and a row, and CENTER AT in the middle of the first columns of a row.
CLS
TEXT 3, 1, "one"
TEXT AT 5, 0, "two"
CENTER AT(0, 2) "four", 10
CENTER AT(0, 3) "odd", 20
