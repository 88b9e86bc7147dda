"""The one tree of widgets and containers that is drawn with the cards."""
