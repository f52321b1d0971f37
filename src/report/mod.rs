//! Tables and charts, drawn to the terminal, SVG, CSV and HTML. Nothing here knows a game.
