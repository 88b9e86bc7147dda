"""What a `TableView` draws round its cards: the zones and the shoe."""
