"""Read games as people really type them. Every guess about a file is made in this package.

`file.GameFile` is the way in. It proposes the `Choices` for a file, and then hands its lines to
`text` or its cells to `sheets`. Both fill a `builder.GameBuilder` with the tags of a
`header.Header` and the turns of a `turns.TurnReader`.
"""
