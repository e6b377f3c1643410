"""The table reader: from a text file to a header and columns.

| Stage        | Modules          | Result                                        |
| ------------ | ---------------- | --------------------------------------------- |
| 1. Source    | source, records  | lines, and the RFC 4180 `Record`s in them     |
| 2. Dialect   | dialect          | a `Dialect`: the delimiter and the row width  |
| 3. Header    | header, table    | a `Table`: its `Header`, and where rows start |
| 4. Numbers   | numbers, decimal | a `NumberFormat`                              |
| 5. Rows      | rows, parser     | `Columns`: the values of the selected columns |

Its only inputs are the file and `ReaderOptions`. docs/command-line.md states its rules.
Line numbers start at 1. A column index j starts at 0, and is shown to users as j + 1.
"""
