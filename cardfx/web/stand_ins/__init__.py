"""Stand-ins for packages that a site lacks. Each gives what the real one gave at export."""
